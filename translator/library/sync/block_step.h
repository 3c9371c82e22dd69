// The step in which all threads of a scheduled region meet, finished ones too. Each announces what it waits for, and
// after a barrier concludes whether it may go on. Another barrier must come before the next step.
#pragma once

#include "translator/library/sync/scratch.h"
#include "translator/library/sync/warp_schedule.h"
#include "translator/library/system/faults.h"

namespace cocl {

class BlockStep {
 public:
  // `used` is the set of operations that the region has, a constant that lets the optimiser drop the others.
  INLINE BlockStep(ScheduledThread& thread, uint32_t used)
      : thread_(thread), used_(used), number(++thread.blockSteps) {}

  INLINE void announce(bool hasRun) const {
    using enum SyncOperation;
    ScratchHeader& block = scratchHeader();
    const bool isAlive = thread_.operation != Exited && !waitsIn(Left);
    if (isAlive) block.alive = number;
    if (!hasOnlyBarriers() && isAlive && !isAmong(thread_.operation, kBarriers)) block.awayFromBarrier = number;
    if (waitsIn(BarrierCount) && thread_.value != 0) __atomic_fetch_add(&block.counts[number % 2], 1, __ATOMIC_RELAXED);
    if (waitsIn(Suspend)) block.suspended = number;
    if (mayStall() && hasRun) block.moved = number;
  }

  [[nodiscard]] INLINE BlockProgress conclude() const {
    ScratchHeader& block = scratchHeader();
    const bool counts = isAmong(SyncOperation::BarrierCount, used_);
    if (isAmong(thread_.operation, used_ & kBarriers)) {
      thread_.isReady = hasOnlyBarriers() || block.awayFromBarrier != number;
      thread_.result = counts ? block.counts[number % 2] : 0;
    }
    if (counts && threadRank() == 0) block.counts[(number + 1) % 2] = 0;
    if (block.alive != number) return BlockProgress::Finished;
    // After one step in which no thread ran, every Converge has been released. After two, no thread will run again.
    constexpr uint32_t kStepsUntilStuck = 2;
    if (!mayStall() || number - block.moved < kStepsUntilStuck) return BlockProgress::GoesOn;
    if ((used_ & kWarpOperations) != 0 && block.suspended != number) recordFault(kernel_abi::kWarpDeadlock);
    return BlockProgress::Stuck;
  }

 private:
  [[nodiscard]] INLINE bool waitsIn(SyncOperation operation) const {
    return isAmong(operation, used_) && thread_.operation == operation;
  }
  [[nodiscard]] INLINE bool hasOnlyBarriers() const { return (used_ & ~kBarriers & ~bitOf(SyncOperation::Left)) == 0; }
  [[nodiscard]] INLINE bool mayStall() const {
    return (used_ & (kWarpOperations | bitOf(SyncOperation::Suspend))) != 0;
  }

  ScheduledThread& thread_;
  const uint32_t used_;

 public:
  const uint32_t number;  // counted from 1
};

// A Converge waits for the lanes in these operations that are behind it. If the warp has stalled, so that no lane ran
// in the last step, the lanes in masked operations must be waiting for this one, and only an earlier Converge counts.
INLINE uint32_t awaitedAtConverge(bool hasStalled) {
  return hasStalled ? bitOf(SyncOperation::Converge) : kWarpOperations | bitOf(SyncOperation::Pause);
}

// A lane that has yielded stays suspended while another lane of its warp is at a Converge, which it would otherwise
// hold up again at once. Every so often it resumes anyway, in case the others depend on it through a spin loop that no
// pass has recognised.
INLINE bool mayResume(uint32_t lanesAtConverge, uint32_t step) {
  return lanesAtConverge == 0 || step % kMostTimeSlices == 0;
}

}  // namespace cocl
