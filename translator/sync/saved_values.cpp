#include "translator/sync/saved_values.h"

#include <llvm/ADT/BitVector.h>

#include "translator/ir/builtins.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

constexpr int kMostRecomputed = 12;  // instructions for one value

using Liveness = MapVector<Instruction*, BitVector>;  // a bit for each resume point

SmallVector<Use*> usesInOtherBlocks(Instruction& value) {
  SmallVector<Use*> uses;
  for (Use& use : value.uses()) {
    if (blockOf(use) != value.getParent()) uses.push_back(&use);
  }
  return uses;
}

using Blocks = SmallSetVector<BasicBlock*, 16>;

Liveness findLiveValues(const Blocks& region, ArrayRef<BasicBlock*> resumePoints) {
  DenseMap<const BasicBlock*, unsigned> indices;
  for (const BasicBlock* point : resumePoints) indices.try_emplace(point, indices.size());
  Liveness liveness;
  SmallVector<Instruction*> values;
  for (BasicBlock* block : region) append_range(values, make_pointer_range(*block));
  for (Instruction& value : make_pointee_range(values)) {
    SmallVector<BasicBlock*> work = map_to_vector(usesInOtherBlocks(value), [](Use* use) { return blockOf(*use); });
    SmallPtrSet<const BasicBlock*, 32> seen{value.getParent()};
    while (!work.empty()) {
      BasicBlock* block = work.pop_back_val();
      if (!seen.insert(block).second) continue;
      if (const auto point = indices.find(block); point != indices.end())
        liveness.try_emplace(&value, resumePoints.size()).first->second.set(point->second);
      append_range(work, predecessors(block));
    }
  }
  return liveness;
}

bool isCheapOperation(const Instruction& instruction) {
  if (isa<CallInst>(instruction)) return isa<MinMaxIntrinsic>(instruction) || isBuiltinWith(kCheap, instruction);
  if (instruction.isIntDivRem()) return isa<Constant>(instruction.getOperand(1));
  return !instruction.getType()->isFloatingPointTy() &&
         isa<BinaryOperator, CastInst, ICmpInst, SelectInst, GetElementPtrInst, FreezeInst>(instruction);
}

class Recomputer {
 public:
  Recomputer(const Blocks& region, const UniformValues& uniform) : region_(region), uniform_(uniform) {}

  void recomputeIfCheap(Instruction& value) {
    int budget = kMostRecomputed;
    if (isAvailable(value) || !isCheap(value, budget)) return;
    for (Use* use : usesInOtherBlocks(value)) {
      BasicBlock* block = blockOf(*use);
      use->set(copy(value, *starts_.try_emplace(block, &*block->getFirstInsertionPt()).first->second));
    }
    replaced_.emplace_back(&value);
  }

  void eraseOriginals() { RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced_); }

 private:
  [[nodiscard]] bool isAvailable(Value& value) const {
    return !isa<Instruction>(value) || uniform_.contains(&value) ||
           !region_.contains(cast<Instruction>(value).getParent());
  }

  bool isCheap(Value& value, int& budget) const {
    if (isAvailable(value)) return true;
    auto& instruction = cast<Instruction>(value);
    --budget;
    return budget >= 0 && isCheapOperation(instruction) &&
           all_of(instruction.operand_values(), [&](Value* operand) { return isCheap(*operand, budget); });
  }

  Value* copy(Value& value, Instruction& position) {
    if (isAvailable(value)) return &value;
    if (Value* known = copies_.lookup({&value, &position})) return known;
    Instruction* clone = cast<Instruction>(value).clone();
    for (Use& operand : clone->operands()) operand = copy(*operand, position);
    clone->insertBefore(position.getIterator());
    return copies_[{&value, &position}] = clone;
  }

  const Blocks& region_;
  const UniformValues& uniform_;
  DenseMap<const BasicBlock*, Instruction*> starts_;
  DenseMap<std::pair<const Value*, const Instruction*>, Value*> copies_;
  SmallVector<WeakTrackingVH> replaced_;
};

AllocaInst* keepInVariable(Instruction& value) {
  AllocaInst* variable = createEntryAlloca(*value.getFunction(), value.getType());
  SmallDenseMap<BasicBlock*, Value*> reads;
  for (Use* use : usesInOtherBlocks(value)) {
    BasicBlock* block = blockOf(*use);
    Value*& read = reads[block];
    if (!read) read = IRBuilder<>(block, block->getFirstInsertionPt()).CreateLoad(value.getType(), variable);
    use->set(read);
  }
  // The store goes at the end of the block, since until then the variable may still hold a phi's value from the
  // previous iteration.
  IRBuilder<>(value.getParent()->getTerminator()).CreateStore(&value, variable);
  return variable;
}

SavedValues save(const Blocks& region, ArrayRef<BasicBlock*> resumePoints, const UniformValues& uniform,
                 ArrayRef<BasicBlock*> blockBarriers) {
  Recomputer recomputer(region, uniform);
  for (const auto& [value, live] : findLiveValues(region, resumePoints)) recomputer.recomputeIfCheap(*value);
  recomputer.eraseOriginals();

  const AddressSpaces spaces(*region.front()->getModule());
  const SmallPtrSet<BasicBlock*, 16> barriers(from_range, blockBarriers);
  SavedValues saved;
  SmallVector<BitVector> occupied;
  for (auto& [value, live] : findLiveValues(region, resumePoints)) {
    const unsigned index = saved.values.size();
    saved.values.push_back({.variable = keepInVariable(*value), .spaces = spaces.of(*value)});
    for (const unsigned point : live.set_bits()) {
      saved.liveAt[resumePoints[point]].push_back(index);
      saved.values.back().isLiveAcrossBarrier |= barriers.contains(resumePoints[point]);
    }
    if (uniform.contains(value)) continue;
    unsigned slot = 0;
    for (; slot < occupied.size(); ++slot) {
      const SavedValue& owner = saved.values[saved.slotOwners[slot]];
      if (owner.variable->getAllocatedType() == value->getType() && owner.spaces == saved.values.back().spaces &&
          owner.isLiveAcrossBarrier == saved.values.back().isLiveAcrossBarrier && !occupied[slot].anyCommon(live))
        break;
    }
    if (slot == occupied.size()) {
      occupied.emplace_back();
      saved.slotOwners.push_back(index);
    }
    occupied[slot] |= live;
    saved.values.back().slot = slot;
  }
  return saved;
}

}  // namespace

BasicBlock* blockOf(const Use& use) {
  auto* user = cast<Instruction>(use.getUser());
  return isa<PHINode>(user) ? cast<PHINode>(user)->getIncomingBlock(use) : user->getParent();
}

SavedValues saveLiveValues(Function& kernel, ArrayRef<BasicBlock*> resumePoints, const UniformValues& uniform,
                           ArrayRef<BasicBlock*> blockBarriers) {
  return save(Blocks(from_range, drop_begin(make_pointer_range(kernel))), resumePoints, uniform, blockBarriers);
}

SavedValues saveLiveValuesIn(ArrayRef<BasicBlock*> region, ArrayRef<BasicBlock*> resumePoints) {
  return save(Blocks(from_range, region), resumePoints, {}, {});
}

BasicBlock* splitOffAllocations(Function& kernel) {
  BasicBlock& entry = kernel.front();
  BasicBlock* start = entry.splitBasicBlock(entry.begin());
  for (AllocaInst* allocation : collect<AllocaInst>(kernel)) allocation->moveBefore(entry.begin());
  for (LifetimeIntrinsic* marker : collect<LifetimeIntrinsic>(kernel)) marker->eraseFromParent();
  return start;
}

}  // namespace cocl
