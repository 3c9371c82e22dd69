// The schedule of a block whose threads run in time slices on one work-item, shared by warp_schedule.cu and the looped
// form. In a time slice, some lanes of one warp run from a resume point to their next region exit.
#pragma once

#include "translator/library/sync/sync_operation.h"

namespace cocl {

// A warp is preempted after this many time slices in a row, in case it depends on another through a spin loop that no
// pass has recognised.
inline constexpr uint32_t kMostTimeSlices = 4096;

// A thread's state is one word, and the thread with the lowest should run first. From the top bit down it holds two
// flags, the resume point, and the operation that the thread waits in. A thread that is ready to run has only the
// resume point.
inline constexpr uint32_t kResumePointShift = 8;
inline constexpr uint32_t kHasYielded = 1U << 30;
inline constexpr uint32_t kIsAtBarrier = 1U << 31;
inline constexpr uint32_t kHasEnded = ~0U;

constexpr SyncOperation operationOf(uint32_t state) {
  return static_cast<SyncOperation>(state % (1U << kResumePointShift));
}

constexpr uint32_t stateOf(const ScheduledThread& thread) {
  return static_cast<uint32_t>(thread.operation) | thread.resumePoint << kResumePointShift;
}

// The arrays hold, for each thread, its state and the arguments and result of its sync point.
struct alignas(64) WarpSchedule {
  uint32_t states[kLargestBlock];
  uint32_t masks[kLargestBlock];
  uint32_t values[kLargestBlock];
  uint32_t operands[kLargestBlock];
  uint32_t results[kLargestBlock];
  uint32_t firstOfWarp;  // the rank of the first thread of the warp that runs
  uint32_t firstLane;    // and those of its lanes that run now
  uint32_t laneCount;
  uint32_t lanesLeft;  // the mask of the lanes that have yet to run from `resumePoint`
  uint32_t resumePoint;
  uint32_t slicesTaken;
  bool wasPreempted;  // whether a warp was preempted in this sweep over the block
};

}  // namespace cocl
