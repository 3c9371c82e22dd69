// What the looped forms share: cutting a kernel at its stops, and putting each region between them into a loop.
#pragma once

#include "translator/sync/analysis/uniformity.h"
#include "translator/sync/forms/thread_regions.h"

namespace cocl {

// The values that threads which are together need only one copy of.
CommonValues commonValuesOf(Function& kernel, const Divergence& divergence);

// The branches that decide whether, or how often, one of these blocks runs.
SmallVector<BasicBlock*> branchesLeadingTo(Function& kernel, ArrayRef<BasicBlock*> blocks);

class RegionLoops {
 public:
  // Emits the code for one thread. It ends each of its ways with a jump to `next`.
  using Body = function_ref<void(const Thread& thread, BasicBlock* next)>;

  // `start` follows an entry block of allocations.
  RegionLoops(Function& kernel, BasicBlock& start, IRBuilder<>& builder, ThreadRegions& regions);

  BasicBlock* stopBefore(Instruction& next);
  void stopAtExits();
  // For threads that reach all stops together: the branches that lead to stops become stops.
  void stopAtOuterBranches();
  // For threads that do not: so does code that several regions lead to. Else each would copy it.
  void stopAtMerges();

  [[nodiscard]] ArrayRef<BasicBlock*> stops() const { return stops_.getArrayRef(); }
  // In the order of the source.
  [[nodiscard]] std::vector<BasicBlock*> heads() const;

  // Emits a loop that runs at least once, with a property for markLoop unless that is empty.
  void emitLoop(Value* count, StringRef property, function_ref<void(Value* index, BasicBlock* next)> body);

  // Replaces the region by the loop that `forEachThread` emits, for threads that leave it the same way.
  void loopTogether(BasicBlock& head, function_ref<void(Body)> forEachThread);

  BasicBlock* newBlock() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }
  void finish() { regions_.finish(variables_); }

 private:
  AllocaInst* newVariable(Type* type);

  Function& kernel_;
  IRBuilder<>& builder_;
  ThreadRegions& regions_;
  SmallSetVector<BasicBlock*, 16> stops_;
  SmallPtrSet<BasicBlock*, 16> heads_;
  SmallVector<AllocaInst*> variables_;
};

}  // namespace cocl
