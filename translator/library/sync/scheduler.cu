// The resumable form's scheduler in plain OpenCL 1.2. All work-items of a group call it convergently. Each publishes
// its request in local memory, and after a barrier reads the requests of its warp.
#include "translator/library/sync/block_step.h"

namespace cocl {

DEVICE bool failsOnUnrolledScheduler() TARGET_ITEM("fails-on-unrolled-scheduler");

namespace {

// The calling thread's warp in the scratch memory; see warp_semantics.h.
struct Warp {
  uint32_t lane = laneInWarp();
  uint32_t* values = scratchOfWarp(kSchedulerBytesPerThread);
  uint32_t* states = values + kLanes;
  uint32_t* masks = states + kLanes;

  template <class Visit>
  INLINE void forEachLane(Visit visit) const {
    if (failsOnUnrolledScheduler()) {
#pragma nounroll
      for (uint32_t other = 0; other < sizeOfWarp(); ++other) visit(other);
    } else {
      for (uint32_t other = 0; other < sizeOfWarp(); ++other) visit(other);
    }
  }
  [[nodiscard]] INLINE uint32_t valueOf(uint32_t other) const { return values[other]; }
  [[nodiscard]] INLINE uint32_t stateOf(uint32_t other) const { return states[other]; }
  [[nodiscard]] INLINE uint32_t maskOf(uint32_t other) const { return masks[other]; }
  [[nodiscard]] INLINE uint32_t votes() const { return votesIn(*this); }

  [[nodiscard]] INLINE uint32_t lanesIn(SyncOperation operation) const {
    return lanesWhere(*this, [&](uint32_t other) { return operationOf(states[other]) == operation; });
  }
};

INLINE void converge(ScheduledThread& thread, const Warp& warp, bool hasStalled) {
  const uint32_t own = stateOf(thread);
  thread.isReady =
      lanesWhere(warp, [&](uint32_t other) {
        return warp.states[other] < own && isAmong(operationOf(warp.states[other]), awaitedAtConverge(hasStalled));
      }) == 0;
  if (thread.isReady) thread.result = lanesWhere(warp, [&](uint32_t other) { return warp.states[other] == own; });
}

INLINE void arrive(ScheduledThread& thread, const Warp& warp, uint32_t used) {
  const uint32_t mask = thread.mask;
  const uint32_t alike = lanesWhere(warp, [&](uint32_t other) {
    return (operationOf(warp.states[other]) == thread.operation) & (warp.masks[other] == mask);
  });
  Arrival arrival{true, mask & alike};
  // Usually all the lanes of the mask have arrived, and the states need not be read again.
  if ((mask & existingLanes() & ~alike) != 0) {
    const uint32_t alive = existingLanes() & ~warp.lanesIn(SyncOperation::Exited);
    arrival = arrivalFor(warp, warp.lane, mask, alive, warp.lanesIn(thread.operation), alike);
  }
  thread.isReady = arrival.isComplete;
  if (arrival.isComplete)
    thread.result = resultOf(warp, thread.operation, used, arrival.participants, thread.value,
                             sourceLane(thread.operand, warp.lane, sizeOfWarp()));
}

}  // namespace

// Threads may still be reading the header for a sync point before the region, but not the fields that this clears.
EXPORT __attribute__((always_inline)) void __cocl_start_scheduler(uint32_t used) {
  ScratchHeader& header = scratchHeader();
  const bool counts = isAmong(SyncOperation::BarrierCount, used);
  if (counts) workGroupBarrier();
  if (threadRank() == 0) {
    header.alive = header.awayFromBarrier = header.moved = header.suspended = 0;
    if (counts) header.counts[0] = header.counts[1] = 0;
  }
  if (laneInWarp() == 0) header.ranInWarp[threadRank() / kLanes] = 0;
  workGroupBarrier();
}

EXPORT __attribute__((always_inline)) BlockProgress __cocl_schedule(ScheduledThread& thread, uint32_t used) {
  using enum SyncOperation;
  const BlockStep step(thread, used);
  const Warp warp;
  const bool hasWarpOperations = (used & kWarpOperations) != 0;
  const bool converges = isAmong(Converge, used);
  // A thread of a relaunched kernel may start out waiting.
  const bool hasRun = thread.isReady || (isAmong(Suspend, used) && step.number == 1);
  uint32_t& ranInWarp = scratchHeader().ranInWarp[threadRank() / kLanes];
  step.announce(hasRun);
  if (hasWarpOperations && hasRun) {
    warp.values[warp.lane] = thread.value;
    warp.states[warp.lane] = stateOf(thread);
    warp.masks[warp.lane] = thread.mask;
  }
  if (converges && hasRun) ranInWarp = step.number;
  workGroupBarrier();

  thread.isReady = isAmong(thread.operation, used & bitOf(Pause));
  if (isAmong(thread.operation, used & bitOf(Yield))) {
    thread.isReady = !converges || mayResume(warp.lanesIn(Converge), step.number);
  } else if (converges && thread.operation == Converge) {
    converge(thread, warp, ranInWarp != step.number);
  } else if (isAmong(thread.operation, used & kMaskedOperations)) {
    arrive(thread, warp, used);
  }
  const BlockProgress progress = step.conclude();
  workGroupBarrier();
  return progress;
}

}  // namespace cocl
