// The pieces into which the looped form cuts a kernel. A region is the code from a head to the next stops. It is copied
// into a loop over threads, which reads the values that the thread kept at the top, and writes them at the stops.
#pragma once

#include "translator/sync/saved_values.h"

namespace cocl {

// A thread of the loop that is being built.
struct Thread {
  Value* rank = nullptr;
  std::array<Value*, 3> index{};
};

// What the loops count, and so what a "thread" is here.
enum class Unit : uint8_t {
  Thread,  // of a block
  Lane,    // of a warp
  Warp,    // of a block, in a kernel that already loops over lanes
};

class ThreadRegions {
 public:
  // Gives each of up to `threads` threads its own copy of the kernel's arrays. `start` follows an entry block of
  // allocations.
  ThreadRegions(Function& kernel, BasicBlock& start, Unit unit, uint32_t threads);

  // The rank of the calling thread, for code that will be part of a region.
  static Value* ownRank(IRBuilderBase& builder);

  // A stop is a block that is no part of any region. The blocks that it leads to, and the start, are the heads.
  // Of a warp's stops, `blockStops` are those at which the other warps will run.
  void cut(ArrayRef<BasicBlock*> stops, ArrayRef<BasicBlock*> heads, const CommonValues& common,
           ArrayRef<BasicBlock*> blockStops = {});

  // An element for each lane, which is dead whenever another warp runs. So all warps share the array.
  AllocaInst* createBriefArray(Type* element);

  // Copies the region to the builder's block, for one thread. `leave` ends each way out, given its stop.
  // `beforeLoop` is a place that the threads have not reached.
  void emit(BasicBlock& head, IRBuilderBase& builder, const Thread& thread, Instruction& beforeLoop,
            function_ref<void(BasicBlock& stop)> leave);

  // kIndependentIterations if the region is short, straight and without effects whose order shows; else empty.
  StringRef loopPropertyFor(BasicBlock& head) const;

  // Removes the originals, once nothing leads to them.
  void finish(ArrayRef<AllocaInst*> moreVariables);

 private:
  using Blocks = SmallSetVector<BasicBlock*, 16>;

  [[nodiscard]] Blocks blocksFrom(BasicBlock& head) const;
  AllocaInst* createArray(uint64_t bytesEach, Align alignment);
  Value* addressOf(IRBuilderBase& builder, unsigned slot, const Thread& thread);
  void restore(IRBuilderBase& builder, const SavedValue& value, const Thread& thread);
  void save(IRBuilderBase& builder, const SavedValue& value, const Thread& thread);

  Function& kernel_;
  const Unit unit_;
  const uint32_t threads_;
  SmallPtrSet<const BasicBlock*, 16> stops_;
  SavedValues saved_;
  SmallVector<AllocaInst*> slots_;
  uint64_t threadBytes_ = 0;
};

}  // namespace cocl
