// The regions into which the looped form cuts a kernel. A region is the code from a region entry up to the next region
// exits, which are at sync points and returns. It is copied into a loop over threads, whose body loads the thread's
// saved values at the entry and stores them at the exits.
#pragma once

#include "translator/sync/saved_values.h"

namespace cocl {

// The thread that the current iteration of the loop under construction runs.
struct Thread {
  Value* rank = nullptr;
  std::array<Value*, 3> index{};
};

// What the loops count, and so what a "thread" is here.
enum class LoopIndex : uint8_t {
  Thread,  // of a block
  Lane,    // of a warp
  Warp,    // of a block, in a kernel that already loops over lanes
  Copy,    // of the region: one work-item's few threads, each with a constant rank
};

// A region can be given its thread's index only in the kernel itself.
void inlineThreadDependentCalls(Function& kernel);

class ThreadRegions {
 public:
  // Gives each of up to `threads` threads its own copy of the kernel's arrays. `start` is the kernel's first block of
  // code; see splitOffAllocations.
  ThreadRegions(Function& kernel, BasicBlock& start, LoopIndex loopIndex, uint32_t threads);

  // The rank of the calling thread, for code that will be part of a region.
  static Value* ownRank(IRBuilderBase& builder);

  // Saves the values that are live between regions. An exit is a block that is no part of any region. The entries are
  // the blocks that exits lead to, and the kernel's start. In a loop over lanes, `blockBarriers` are the exits at which
  // other warps will run.
  void cut(ArrayRef<BasicBlock*> exits, ArrayRef<BasicBlock*> entries, const UniformValues& uniform,
           ArrayRef<BasicBlock*> blockBarriers = {});

  // An array with an element for each lane, whose contents are dead whenever another warp runs. So all warps share one
  // copy of it.
  AllocaInst* createWarpLocalArray(Type* element);

  // After `cut`: the array in which the threads keep a value that an exit reads or defines. It must not be uniform, and
  // the result is null if nothing needs it.
  [[nodiscard]] AllocaInst* slotReadBy(const Value& use) const;
  [[nodiscard]] AllocaInst* slotWrittenBy(const Value& definition) const;

  // Copies the region to the builder's block, for one thread. `leave` is called to end the path to each exit.
  // `beforeLoop` is an insertion point that runs once, before the loop over threads.
  void emit(BasicBlock& entry, IRBuilderBase& builder, const Thread& thread, Instruction& beforeLoop,
            function_ref<void(BasicBlock& regionExit)> leave);

  // For a variable to which all threads write the same.
  void noteUniform(const AllocaInst& variable) { uniformVariables_.insert(&variable); }
  // Whether the region computes only uniform values, so that one convergent thread can run it for all.
  [[nodiscard]] bool isSameForAll(BasicBlock& entry) const;

  // Returns kIndependentIterations if the loop over the region should be vectorised: it is short, and has no effects
  // whose order between threads matters. The result is empty if it has atomic or volatile accesses, and else
  // kOverThreads.
  StringRef loopPropertyFor(BasicBlock& entry) const;

  // Removes the original blocks of the regions, which must be unreachable by now.
  void finish(ArrayRef<AllocaInst*> moreVariables);

 private:
  using Blocks = SmallSetVector<BasicBlock*, 16>;

  [[nodiscard]] Blocks blocksFrom(BasicBlock& entry) const;
  [[nodiscard]] std::optional<unsigned> onlySpaceOf(const SavedValue& value) const;
  [[nodiscard]] Type* storedType(const SavedValue& value) const;
  AllocaInst* createArray(uint64_t bytesEach, Align alignment);
  Value* addressOf(IRBuilderBase& builder, unsigned slot, const Thread& thread);
  void restore(IRBuilderBase& builder, const SavedValue& value, const Thread& thread);
  void save(IRBuilderBase& builder, const SavedValue& value, const Thread& thread);

  Function& kernel_;
  const LoopIndex loopIndex_;
  const uint32_t threads_;
  SmallPtrSet<const BasicBlock*, 16> exits_;
  SavedValues saved_;
  SmallVector<AllocaInst*> slots_;
  DenseMap<const Value*, AllocaInst*> slotsByVariable_;
  SmallPtrSet<const Value*, 16> uniformVariables_;
  uint64_t threadBytes_ = 0;
};

}  // namespace cocl
