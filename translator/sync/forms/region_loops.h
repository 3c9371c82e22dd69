// What the looped forms share: cutting a kernel into regions, and putting each region into a loop over threads.
// thread_regions.h explains regions, their entries and their exits.
#pragma once

#include "translator/sync/analysis/uniformity.h"
#include "translator/sync/forms/thread_regions.h"

namespace cocl {

// The values of which convergent threads need only one copy.
UniformValues uniformValuesOf(Function& kernel, const Divergence& divergence);

// The branches that decide whether, or how often, one of these blocks runs.
SmallVector<BasicBlock*> branchesLeadingTo(Function& kernel, ArrayRef<BasicBlock*> blocks);

class RegionLoops {
 public:
  // Emits the code for one thread, and ends each path through it with a jump to `next`.
  using Body = function_ref<void(const Thread& thread, BasicBlock* next)>;

  // `start` is the kernel's first block of code; see splitOffAllocations.
  RegionLoops(Function& kernel, BasicBlock& start, IRBuilder<>& builder, ThreadRegions& regions);

  BasicBlock* addExitBefore(Instruction& next);
  void addExitsAtReturns();
  // For convergent threads. Each branch that leads to a region exit becomes an exit itself, so that it stays outside
  // the loops over threads.
  void addExitsAtOuterBranches();
  // For convergent threads too, before that. Code where such branches join starts a region, so that it is not repeated
  // in each of those that lead to it.
  void addExitsAtOuterJoins();
  // For divergent threads. Code that several regions lead to starts a region of its own, since each of them would
  // otherwise get a copy.
  void addExitsAtMerges();

  [[nodiscard]] ArrayRef<BasicBlock*> exits() const { return exits_.getArrayRef(); }
  // In the order of the source.
  [[nodiscard]] std::vector<BasicBlock*> entries() const;

  // Emits a loop that runs at least once, with a property for markLoop unless that is empty.
  void emitLoop(Value* count, StringRef property, function_ref<void(Value* index, BasicBlock* next)> body);
  // In place of a loop, for a region that is the same for all threads.
  void emitOnce(const Thread& thread, Body body);

  // Replaces the region by the loop that `forEachThread` emits. All threads must leave the region through the same
  // exit.
  void emitConvergentRegion(BasicBlock& entry, function_ref<void(Body)> forEachThread);

  BasicBlock* newBlock() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }
  void finish() { regions_.finish(variables_); }

 private:
  AllocaInst* newVariable(Type* type);

  Function& kernel_;
  IRBuilder<>& builder_;
  ThreadRegions& regions_;
  SmallSetVector<BasicBlock*, 16> exits_;
  SmallPtrSet<BasicBlock*, 16> entries_;
  SmallVector<AllocaInst*> variables_;
};

}  // namespace cocl
