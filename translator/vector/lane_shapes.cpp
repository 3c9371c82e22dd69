// The analysis starts from the best case, in which no loop splits and each phi has the shape of its first value, and
// repeats until nothing changes. It ends, since loops only ever split and the shapes of phis only get worse.
#include "translator/vector/lane_shapes.h"

#include <llvm/Analysis/LoopIterator.h>

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl::vector {
namespace {

constexpr Shape kUniform{0};
constexpr Shape kVarying{};
constexpr int64_t kLargestStride = 1 << 20;

// A sum whose strides cancel is not taken for uniform, since they may not be certain.
Shape sumOf(Shape left, Shape right, int64_t factor) {
  if (!left.stride || !right.stride || factor > kLargestStride || factor < -kLargestStride) return kVarying;
  const int64_t stride = *left.stride + (*right.stride * factor);
  if (stride == 0 || std::abs(stride) > kLargestStride) return kVarying;
  return {stride, std::max(left.certainty, right.certainty)};
}

Shape worseOf(Shape one, Shape other) {
  return one.stride && one.stride == other.stride ? Shape{one.stride, std::max(one.certainty, other.certainty)}
                                                  : kVarying;
}

bool canHaveStride(const Type& type) { return type.isPointerTy() || type.isIntegerTy(32) || type.isIntegerTy(64); }

// Whether every path from the anchor comes to the block before it leaves or repeats the block's loop.
bool isInevitable(BasicBlock& block, BasicBlock& anchor) {
  SmallSetVector<BasicBlock*, 16> between(from_range, predecessors(&block));
  for (size_t next = 0; next < between.size(); ++next) {
    if (between[next] != &anchor) between.insert_range(predecessors(between[next]));
  }
  return all_of(between, [&](BasicBlock* from) {
    return all_of(successors(from),
                  [&](BasicBlock* to) { return to == &block || (to != &anchor && between.contains(to)); });
  });
}

}  // namespace

LaneShapes::LaneShapes(const ThreadLoop& threads, LoopInfo& loops, const DominatorTree& dominators)
    : threads(threads), loops(loops) {
  LoopBlocksRPO order(threads.loop);
  order.perform(&loops);
  append_range(blocks_, order);
  flows_[blocks_.front()].leader = blocks_.front();
  for (BasicBlock* block : drop_begin(blocks_)) findAnchor(*block, dominators);
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock* block : blocks_) {
      if (block != blocks_.front()) findLeader(*block);
      for (const Instruction& instruction : *block) {
        const Shape shape = isa<PHINode>(instruction) ? merged(cast<PHINode>(instruction)) : computed(instruction);
        const auto [known, isNew] = shapes_.try_emplace(&instruction, shape);
        changed |= std::exchange(known->second, shape) != shape || isNew;
      }
    }
    changed |= findSplitLoops();
  }
}

Shape LaneShapes::of(const Value& value) const { return shapes_.lookup_or(&value, kUniform); }

bool LaneShapes::branchesAlike(const BasicBlock& block) const {
  return block.getUniqueSuccessor() || of(*block.getTerminator()->getOperand(0)).isUniform();
}

void LaneShapes::findAnchor(BasicBlock& block, const DominatorTree& dominators) {
  const DomTreeNode* node = dominators.getNode(&block)->getIDom();
  const bool isHeader = loops.isLoopHeader(&block);
  while (!isHeader && loops.getLoopFor(node->getBlock()) != loops.getLoopFor(&block)) node = node->getIDom();
  BasicBlock& anchor = *node->getBlock();
  flows_[&anchor].followers.push_back(&block);
  flows_[&block] = {.anchor = &anchor, .isInevitable = isHeader || isInevitable(block, anchor)};
}

void LaneShapes::findLeader(BasicBlock& block) {
  Flow& flow = flows_[&block];
  if (loops.isLoopHeader(&block)) {
    flow.leader = splits(*loops.getLoopFor(&block)) ? &block : flowOf(*flow.anchor).leader;
    return;
  }
  BasicBlock* leader = flowOf(*flow.anchor).leader;
  const bool isTogether = all_of(predecessors(&block), [&](const BasicBlock* from) {
    return flowOf(*from).leader == leader && branchesAlike(*from);
  });
  flow.arrival = isTogether ? Arrival::Together : flow.isInevitable ? Arrival::Rejoined : Arrival::Apart;
  flow.leader = flow.arrival == Arrival::Apart ? &block : leader;
}

bool LaneShapes::findSplitLoops() {
  bool found = false;
  const SmallVector<Loop*, 4> nest = threads.loop->getLoopsInPreorder();
  for (const Loop* loop : drop_begin(nest)) {
    SmallVector<BasicBlock*> exiting;
    loop->getExitingBlocks(exiting);
    const auto takesAllLanes = [&](const BasicBlock* block) {
      return flowOf(*block).leader == flowOf(*loop->getHeader()).leader && branchesAlike(*block);
    };
    if (!all_of(exiting, takesAllLanes)) found |= splitLoops_.insert(loop).second;
  }
  return found;
}

// A loop has one way in and one way back, so its header's lanes always come together.
Shape LaneShapes::merged(const PHINode& phi) const {
  if (&phi == threads.index) return {1};
  if (flowOf(*phi.getParent()).arrival != Arrival::Together) return kVarying;
  std::optional<Shape> shape;
  const auto meet = [&](const Value& value) { shape = shape ? worseOf(*shape, of(value)) : of(value); };
  if (shapes_.contains(&phi)) meet(phi);
  for (const Value* value : phi.incoming_values()) {
    const auto* instruction = dyn_cast<Instruction>(value);
    if (!instruction || !threads.loop->contains(instruction) || shapes_.contains(value)) meet(*value);
  }
  return shape.value_or(kVarying);
}

Shape LaneShapes::extended(const Value& narrow) const {
  const Shape shape = of(narrow);
  if (&narrow == threads.index) return shape;
  if (shape.stride) return {shape.stride, std::max(shape.certainty, Certainty::Checked)};
  const auto* load = dyn_cast<LoadInst>(&narrow);
  return load && load->getPointerAddressSpace() != kPrivateSpace ? kVarying : Shape{1, Certainty::Guessed};
}

Shape LaneShapes::computed(const Instruction& instruction) const {
  if (all_of(instruction.operand_values(), [&](const Value* used) { return of(*used).isUniform(); })) return kUniform;
  if (!canHaveStride(*instruction.getType())) return kVarying;
  const Value& first = *instruction.getOperand(0);
  const auto second = [&] { return of(*instruction.getOperand(1)); };
  const auto* constant = isa<BinaryOperator>(instruction) ? dyn_cast<ConstantInt>(instruction.getOperand(1)) : nullptr;
  switch (instruction.getOpcode()) {
    case Instruction::Or:
      return cast<PossiblyDisjointInst>(instruction).isDisjoint() ? sumOf(of(first), second(), 1) : kVarying;
    case Instruction::Add: return sumOf(of(first), second(), 1);
    case Instruction::Sub: return sumOf(of(first), second(), -1);
    case Instruction::Mul: return constant ? sumOf(kUniform, of(first), constant->getSExtValue()) : kVarying;
    case Instruction::Shl:
      return constant && constant->getValue().ult(32) ? sumOf(kUniform, of(first), 1LL << constant->getZExtValue())
                                                      : kVarying;
    case Instruction::GetElementPtr: {
      Type* element = cast<GetElementPtrInst>(instruction).getSourceElementType();
      const uint64_t bytes = second().isUniform() ? 0 : bytesOf(*instruction.getModule(), element);
      return sumOf(of(first), second(), static_cast<int64_t>(bytes));
    }
    case Instruction::SExt:
    case Instruction::ZExt: return first.getType()->isIntegerTy(32) ? extended(first) : kVarying;
    case Instruction::IntToPtr: return first.getType()->isIntegerTy(64) ? of(first) : kVarying;
    case Instruction::PtrToInt:
    case Instruction::Trunc:
    case Instruction::Freeze: return of(first);
    default: return kVarying;
  }
}

}  // namespace cocl::vector
