// The blocks run one after the other, each with a mask of the lanes that came to it, and a phi becomes a variable that
// each edge writes in its own lanes:
//
//   if (c) x = a[i]; else x = 0;   =>   x = 0;  if (any(c)) x = c ? a[i] : x;
//
// A block is emitted inside its anchor's test, so it is skipped with it, and values need no other way to their uses. A
// loop repeats while any lane takes its back edge. The idea is that of Karrenberg and Hack, "Whole-Function
// Vectorization" (CGO 2011).
#include "translator/vector/widen_loop.h"

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/vector/wide_accesses.h"

namespace cocl::vector {
namespace {

// Running so many instructions with an empty mask costs less than a test that is hard to predict.
constexpr size_t kLongestUntested = 24;

class LoopWidener {
 public:
  LoopWidener(const LaneShapes& shapes, bool hasDouble, SmallVectorImpl<AllocaInst*>& variables)
      : shapes_(shapes),
        loop_(*shapes.threads.loop),
        function_(*loop_.getHeader()->getParent()),
        builder_(function_.getContext()),
        values_(builder_, shapes, hasDouble),
        variables_(variables) {}

  void run(StringRef property) {
    BasicBlock* before = loop_.getLoopPreheader();
    BasicBlock* after = loop_.getExitBlock();
    BasicBlock* header = newBlock();
    builder_.SetInsertPoint(header);
    PHINode* index = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    values_.set(*shapes_.threads.index, {.first = index});
    const uint32_t count = shapes_.threads.count;
    Value* exist = Constant::getAllOnesValue(maskType());
    if (count % kThreadsInVector != 0)
      exist = builder_.CreateICmpULT(values_.lanesOf(*shapes_.threads.index), values_.spread(builder_.getInt32(count)));
    masks_[loop_.getHeader()] = values_.maskOf(exist);
    emitTree(*loop_.getHeader());

    for (PHINode& result : after->phis())
      result.addIncoming(lastThreads(*result.getIncomingValueForBlock(loop_.getLoopLatch())),
                         builder_.GetInsertBlock());
    Value* next = builder_.CreateNSWAdd(index, builder_.getInt32(kThreadsInVector));
    index->addIncoming(builder_.getInt32(0), before);
    index->addIncoming(next, builder_.GetInsertBlock());
    markLoop(*builder_.CreateCondBr(builder_.CreateICmpSLT(next, busyThreads()), header, after), property);
    before->getTerminator()->replaceSuccessorWith(loop_.getHeader(), header);
  }

 private:
  BasicBlock* newBlock() { return BasicBlock::Create(function_.getContext(), "", &function_); }
  Type* maskType() { return values_.wideType(builder_.getInt1Ty()); }

  AllocaInst* newVariable(Type* type) {
    AllocaInst* variable = variables_.emplace_back(createEntryAlloca(function_, type));
    builder_.CreateStore(Constant::getNullValue(type), variable);
    return variable;
  }

  Value* read(Value* variable) { return builder_.CreateLoad(cast<AllocaInst>(variable)->getAllocatedType(), variable); }

  // The loop's results are those of its last thread.
  Value* lastThreads(Value& value) {
    if (shapes_.of(value).isUniform()) return values_.firstOf(value);
    Value* lanes = values_.lanesOf(value);
    const bool isTruth = value.getType()->isIntegerTy(1);
    if (isTruth) lanes = builder_.CreateSExt(lanes, values_.wideType(builder_.getInt32Ty()));
    Value* last = builder_.CreateExtractElement(lanes, (shapes_.threads.count - 1) % kThreadsInVector);
    return isTruth ? builder_.CreateIsNotNull(last) : builder_.CreateBitOrPointerCast(last, value.getType());
  }

  // In `if (threadIdx.x < n)` or `if (threadIdx.x == 0)`, the loop can end where the threads have nothing more to do.
  Value* busyThreads() {
    using namespace PatternMatch;  // NOLINT(google-build-using-namespace)
    Value* all = builder_.getInt32(shapes_.threads.count);
    const auto isIdle = [](BasicBlock* block) {
      return none_of(*block, [](const Instruction& instruction) { return instruction.mayHaveSideEffects(); });
    };
    CmpPredicate relation;
    Value* bound = nullptr;
    BasicBlock* taken = nullptr;
    if (!match(loop_.getHeader()->getTerminator(),
               m_Br(m_ICmp(relation, m_Specific(shapes_.threads.index), m_Value(bound)), m_BasicBlock(taken),
                    m_SpecificBB(loop_.getLoopLatch()))) ||
        !loop_.isLoopInvariant(bound) || !isIdle(loop_.getHeader()) || !isIdle(loop_.getLoopLatch()) ||
        any_of(loop_.getExitBlock()->phis(), [&](PHINode& result) {
          return !shapes_.of(*result.getIncomingValueForBlock(loop_.getLoopLatch())).isUniform();
        }))
      return all;
    if (relation == CmpInst::ICMP_EQ && match(bound, m_Zero())) return builder_.getInt32(1);
    if (relation != CmpInst::ICMP_ULT && relation != CmpInst::ICMP_SLT) return all;
    return builder_.CreateSelect(builder_.CreateICmp(relation, bound, all), bound, all);
  }

  void declareVariables(BasicBlock& block) {
    const Flow& flow = shapes_.flowOf(block);
    if (flow.leader == &block) {
      arrivals_[&block] = newVariable(maskType());
    } else if (!flow.isInevitable || shapes_.loops.isLoopHeader(&block)) {
      arrivals_[&block] = newVariable(builder_.getInt1Ty());
    }
    for (PHINode& phi : block.phis()) {
      const Shape shape = shapes_.of(phi);
      WideValue& variables = phis_[&phi];
      if (shape.stride) variables.first = newVariable(phi.getType());
      if (shape.certainty != Certainty::Exact) variables.holds = newVariable(builder_.getInt1Ty());
      if (!shape.stride || variables.holds) variables.lanes = {newVariable(values_.wideType(phi.getType()))};
    }
  }

  void emitTree(BasicBlock& block) {
    const Flow& flow = shapes_.flowOf(block);
    const Mask mask = masks_.at(flow.leader);
    for (Instruction& instruction : drop_end(block)) {
      if (isa<LoadInst, StoreInst>(instruction)) {
        emitAccess(instruction, values_, mask);
      } else if (!isa<PHINode>(instruction)) {
        values_.compute(instruction, mask);
      } else if (&instruction != shapes_.threads.index) {
        const WideValue variables = phis_.at(&instruction);
        values_.set(instruction, {variables.first ? read(variables.first) : nullptr,
                                  variables.holds ? read(variables.holds) : nullptr,
                                  map_to_vector<1>(variables.lanes, [&](Value* variable) { return read(variable); })});
      }
    }
    if (&block == loop_.getLoopLatch()) return;
    for (BasicBlock* follower : flow.followers) declareVariables(*follower);
    for (BasicBlock* target : SmallSetVector<BasicBlock*, 4>(from_range, successors(&block)))
      emitEdge(block, *target, mask);
    for (BasicBlock* follower : flow.followers) {
      shapes_.loops.isLoopHeader(follower) ? emitLoop(*follower) : emitFollower(*follower);
    }
  }

  // A scalar if the lanes branch alike.
  Value* conditionOf(BasicBlock& from, BasicBlock& to) {
    if (from.getUniqueSuccessor()) return builder_.getTrue();
    const auto widened = [&](Value& value) {
      return shapes_.branchesAlike(from) ? values_.firstOf(value) : values_.lanesOf(value);
    };
    Value* tested = widened(*from.getTerminator()->getOperand(0));
    auto* choice = dyn_cast<SwitchInst>(from.getTerminator());
    if (!choice) return from.getTerminator()->getSuccessor(0) == &to ? tested : builder_.CreateNot(tested);
    const bool isDefault = choice->getDefaultDest() == &to;
    Value* matches = Constant::getNullValue(CmpInst::makeCmpResultType(tested->getType()));
    for (const auto& entry : choice->cases()) {
      if ((entry.getCaseSuccessor() == &to) != isDefault)
        matches = builder_.CreateOr(matches, builder_.CreateICmpEQ(tested, widened(*entry.getCaseValue())));
    }
    return isDefault ? builder_.CreateNot(matches) : matches;
  }

  void emitEdge(BasicBlock& from, BasicBlock& to, const Mask& mask) {
    Value* condition = conditionOf(from, to);
    const auto lanesTaking = [&] {
      return both(builder_, mask.lanes, condition->getType()->isVectorTy() ? condition : values_.spread(condition));
    };
    const bool isHeader = shapes_.loops.isLoopHeader(&to);
    const bool isTogether = shapes_.flowOf(to).arrival == Arrival::Together;
    // Later edges overwrite what the first one has written for lanes that were not its own.
    const bool isFirst =
        entered_.insert(&to).second && shapes_.loops.getLoopFor(&from) == shapes_.loops.getLoopFor(&to);
    if (Value* arrival = arrivals_.lookup(&to)) {
      Value* taking = shapes_.flowOf(to).leader == &to ? lanesTaking() : condition;
      builder_.CreateStore(isFirst || isHeader ? taking : builder_.CreateOr(read(arrival), taking), arrival);
    }
    if (to.phis().empty()) return;
    Value* writers = isFirst || isHeader ? builder_.getTrue() : isTogether ? condition : lanesTaking();
    const auto write = [&](Value* variable, Value* value) {
      if (writers != builder_.getTrue()) value = builder_.CreateSelect(writers, value, read(variable));
      builder_.CreateStore(value, variable);
    };
    for (PHINode& phi : to.phis()) {
      Value& value = *phi.getIncomingValueForBlock(&from);
      const WideValue& variables = phis_.at(&phi);
      if (variables.first) write(variables.first, values_.firstOf(value));
      if (variables.holds) write(variables.holds, values_.strideHoldsFor(value));
      if (!variables.lanes.empty()) write(variables.lanes.front(), values_.lanesOf(value));
    }
  }

  // Whether any lane has come. A leader takes its mask.
  Value* receiveLanes(BasicBlock& block) {
    Value* arrived = read(arrivals_.at(&block));
    if (!arrived->getType()->isVectorTy()) return arrived;
    masks_[&block] = values_.maskOf(arrived);
    return values_.anyOf(arrived);
  }

  // The size of the block with its followers, or more than kLongestUntested if they must not run without a lane.
  [[nodiscard]] size_t untestedSize(const BasicBlock& block) const {
    const auto needsLane = [](const Instruction& one) { return one.mayReadOrWriteMemory() || one.isIntDivRem(); };
    const auto startsRound = [&](const BasicBlock* next) { return shapes_.loops.isLoopHeader(next); };
    if (any_of(block, needsLane) || any_of(successors(&block), startsRound)) return kLongestUntested + 1;
    size_t size = block.size();
    for (const BasicBlock* follower : shapes_.flowOf(block).followers) size += untestedSize(*follower);
    return size;
  }

  void emitFollower(BasicBlock& block) {
    const Flow& flow = shapes_.flowOf(block);
    if (flow.isInevitable) return emitTree(block);
    Value* runs = receiveLanes(block);
    if (flow.leader == &block && untestedSize(block) <= kLongestUntested) return emitTree(block);
    BasicBlock* inside = newBlock();
    BasicBlock* after = newBlock();
    builder_.CreateCondBr(runs, inside, after);
    builder_.SetInsertPoint(inside);
    emitTree(block);
    builder_.CreateBr(after);
    builder_.SetInsertPoint(after);
  }

  void emitLoop(BasicBlock& header) {
    BasicBlock* start = newBlock();
    builder_.CreateBr(start);
    builder_.SetInsertPoint(start);
    receiveLanes(header);
    AllocaInst* arrival = arrivals_.at(&header);
    builder_.CreateStore(Constant::getNullValue(arrival->getAllocatedType()), arrival);
    emitTree(header);
    Value* repeats = receiveLanes(header);
    BasicBlock* after = newBlock();
    markLoop(*builder_.CreateCondBr(repeats, start, after), kPlainLoop);
    builder_.SetInsertPoint(after);
  }

  const LaneShapes& shapes_;
  const Loop& loop_;
  Function& function_;
  IRBuilder<> builder_;
  WideValues values_;
  SmallVectorImpl<AllocaInst*>& variables_;
  DenseMap<const BasicBlock*, Mask> masks_;            // by leader
  DenseMap<const BasicBlock*, AllocaInst*> arrivals_;  // a leader's lanes; for another block, whether it runs
  DenseMap<const Value*, WideValue> phis_;             // their variables
  SmallPtrSet<const BasicBlock*, 16> entered_;
};

}  // namespace

void widenLoop(const LaneShapes& shapes, bool hasDouble, StringRef property, SmallVectorImpl<AllocaInst*>& variables) {
  LoopWidener(shapes, hasDouble, variables).run(property);
}

}  // namespace cocl::vector
