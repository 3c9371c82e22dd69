// The resumable form's scheduler on sub-groups. A warp takes steps of its own, with votes and shuffles, until it can do
// no more alone or should let the others run. Only then does it meet them in a step of the block.
#include "translator/library/sync/block_step.h"
#include "translator/library/sync/sub_group.h"

namespace cocl {
namespace {

struct ScheduledWarp : SubGroupWarp {
  uint32_t ownState;
  uint32_t ownMask;

  [[nodiscard]] INLINE uint32_t stateOf(uint32_t lane) const { return readLane(ownState, lane); }
  [[nodiscard]] INLINE uint32_t maskOf(uint32_t lane) const { return readLane(ownMask, lane); }
};

// Releases the lanes that are furthest behind, if they are at a Converge.
INLINE void converge(ScheduledThread& thread, uint32_t converging, bool hasStalled) {
  const bool isAwaited = isAmong(thread.operation, awaitedAtConverge(hasStalled));
  uint32_t lowest = 0;
  uint32_t behind = converging;
  do {
    lowest = readLane(stateOf(thread), __builtin_ctz(behind));
    behind = lanesVoting(isAwaited & (stateOf(thread) < lowest));
  } while (behind != 0);
  const uint32_t here = lanesVoting(stateOf(thread) == lowest);
  if (stateOf(thread) == lowest && thread.operation == SyncOperation::Converge) {
    thread.isReady = true;
    thread.result = here;
  }
}

// Serves the lanes in masked operations, those with the same operation and mask at a time.
INLINE void arrive(ScheduledThread& thread, uint32_t used) {
  const ScheduledWarp warp{{thread.value}, stateOf(thread), thread.mask};
  const uint32_t alive = lanesVoting(thread.operation != SyncOperation::Exited);
  for (uint32_t left = lanesVoting(isAmong(thread.operation, kMaskedOperations)); left != 0;) {
    const SyncOperation operation = operationOf(warp.stateOf(__builtin_ctz(left)));
    const uint32_t mask = warp.maskOf(__builtin_ctz(left));
    const bool waits = thread.operation == operation;
    const bool isAlike = waits & (thread.mask == mask);
    const uint32_t alike = lanesVoting(isAlike);
    const Arrival arrival = arrivalFor(warp, laneInWarp(), mask, alive, lanesVoting(waits), alike);
    const uint32_t result = resultOf(warp, operation, used, arrival.participants, thread.value,
                                     sourceLane(thread.operand, laneInWarp(), warp.size));
    if (isAlike) {
      thread.isReady = arrival.isComplete;
      thread.result = result;
    }
    left &= ~alike;
  }
}

}  // namespace

// One step of a warp. Returns whether it should take another at once.
EXPORT __attribute__((always_inline)) bool __cocl_schedule_lanes(ScheduledThread& thread, uint32_t used) {
  using enum SyncOperation;
  constexpr uint32_t kSpins = bitOf(Yield) | bitOf(Pause);
  const bool hasRun = thread.isReady;
  thread.hasRun |= hasRun;
  ++thread.warpSteps;
  fenceLanes();
  const uint32_t converging = isAmong(Converge, used) ? lanesVoting(thread.operation == Converge) : 0;
  thread.isReady = isAmong(thread.operation, used & (mayResume(converging, thread.warpSteps) ? kSpins : bitOf(Pause)));
  if (converging != 0) converge(thread, converging, lanesVoting(hasRun) == 0);
  if ((used & kMaskedOperations) != 0) arrive(thread, used);
  const bool spins = (used & kSpins) != 0 && lanesVoting(hasRun & isAmong(thread.operation, kSpins)) != 0;
  const bool isPreempted = (used & kBlockOperations) != 0 && thread.warpSteps % kMostTimeSlices == 0;
  return (lanesVoting(thread.isReady) | converging) != 0 && !spins && !isPreempted;
}

// One step of the block. If the region has any of kBlockOperations, a barrier must come between two.
EXPORT __attribute__((always_inline)) BlockProgress __cocl_schedule_warps(ScheduledThread& thread, uint32_t used) {
  if ((used & kBlockOperations) == 0) {
    if (thread.operation != SyncOperation::Exited) recordFault(kernel_abi::kWarpDeadlock);
    return BlockProgress::Finished;
  }
  const BlockStep step(thread, used);
  step.announce(thread.hasRun);
  thread.hasRun = false;
  workGroupBarrier();
  return step.conclude();
}

}  // namespace cocl
