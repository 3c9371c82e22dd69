// Barriers and warp operations in plain OpenCL 1.2, for the in-place and resumable forms. All work-items of a group
// call these functions convergently. Each publishes its request in local memory, and after a barrier reads the requests
// of its warp.
#include "translator/library/sync/warp_schedule.h"
#include "translator/library/sync/warp_semantics.h"
#include "translator/library/system/faults.h"
#include "translator/library/system/thread_geometry.h"

extern __attribute__((shared)) uint32_t __cocl_scratch[];

namespace cocl {
namespace {

// Apart from `counts`, each field holds the last scheduler step in which its name was true of some thread. Unlike a
// flag, that never needs resetting.
struct Header {
  uint32_t alive;
  uint32_t awayFromBarrier;
  uint32_t moved;
  uint32_t yielded;
  uint32_t suspended;
  uint32_t counts[2];  // BarrierCount's votes, in even and odd steps
  uint32_t ranInWarp[kLargestBlock / kLanes];
};
static_assert(sizeof(Header) <= kScratchHeaderBytes);

INLINE Header& header() { return *reinterpret_cast<Header*>(__cocl_scratch); }

// Packs a thread's operation and resume point into a word, so that the thread that is further behind has the lower
// word.
INLINE uint32_t stateOf(SyncOperation operation, uint32_t resumePoint) {
  return static_cast<uint32_t>(operation) | resumePoint << kResumePointShift;
}

// The calling thread's warp in the scratch memory.
struct Warp {
  static constexpr uint32_t kWords = kLanes * kScratchBytesPerThread / sizeof(uint32_t);

  uint32_t lane;
  uint32_t size;
  uint32_t* values;
  uint32_t* states;
  uint32_t* masks;

  INLINE Warp() {
    const uint32_t rank = threadRank();
    const uint32_t remaining = threadsInBlock() - (rank / kLanes * kLanes);
    lane = rank % kLanes;
    size = remaining < kLanes ? remaining : kLanes;
    values = __cocl_scratch + (kScratchHeaderBytes / sizeof(uint32_t)) + (rank / kLanes * kWords);
    states = values + kLanes;
    masks = states + kLanes;
  }

  [[nodiscard]] INLINE uint32_t existing() const { return ~0U >> (kLanes - size); }

  template <class Visit>
  INLINE void forEachLane(Visit visit) const {
    for (uint32_t other = 0; other < size; ++other) visit(other);
  }
  [[nodiscard]] INLINE uint32_t valueOf(uint32_t other) const { return values[other]; }
  [[nodiscard]] INLINE uint32_t votes() const { return votesIn(*this); }

  [[nodiscard]] INLINE uint32_t ownResult(SyncOperation operation, uint32_t used, uint32_t participants,
                                          uint32_t operand) const {
    return resultOf(*this, operation, used, participants, values[lane], sourceLane(operand, lane, size));
  }
};

struct Outcome {
  bool ready = false;
  uint32_t result = 0;
};

// A Converge waits until the lanes that are behind have caught up. If the warp has stalled, so that no lane ran in this
// step, the lanes in masked operations must be waiting for this one. Then only an earlier Converge holds it up.
INLINE Outcome converge(const Warp& warp, bool stalled) {
  const uint32_t own = warp.states[warp.lane];
  const uint32_t awaited = stalled ? bitOf(SyncOperation::Converge) : kWarpOperations | bitOf(SyncOperation::Pause);
  const uint32_t behind = lanesWhere(warp, [&](uint32_t other) {
    return warp.states[other] < own && isAmong(operationOf(warp.states[other]), awaited);
  });
  return {behind == 0, lanesWhere(warp, [&](uint32_t other) { return warp.states[other] == own; })};
}

// A lane that has yielded stays suspended while another lane of its warp is at a Converge, which it would otherwise
// hold up again at once. Every so often it resumes anyway, in case the others depend on it through a spin loop that no
// pass has recognised.
INLINE bool mayResume(const Warp& warp, uint32_t step) {
  return step % kMostTimeSlices == 0 || lanesWhere(warp, [&](uint32_t other) {
                                          return operationOf(warp.states[other]) == SyncOperation::Converge;
                                        }) == 0;
}

INLINE Outcome arrive(const Warp& warp, SyncOperation operation, uint32_t used, uint32_t mask, uint32_t operand) {
  const auto waits = [&](uint32_t other) { return operationOf(warp.states[other]) == operation; };
  const uint32_t alike = lanesWhere(warp, [&](uint32_t other) { return waits(other) & (warp.masks[other] == mask); });
  Arrival arrival{true, mask & alike};
  // Usually all the lanes of the mask have arrived, and the states need not be read again.
  if ((mask & warp.existing() & ~alike) != 0) {
    const uint32_t alive =
        lanesWhere(warp, [&](uint32_t other) { return operationOf(warp.states[other]) != SyncOperation::Exited; });
    arrival = arrivalFor(warp, warp.lane, alive, lanesWhere(warp, waits), alike);
  }
  if (!arrival.isComplete) return {};
  return {true, warp.ownResult(operation, used, arrival.participants, operand)};
}

}  // namespace

// For a sync point at which the whole block is convergent. `operation` is a constant.
EXPORT __attribute__((always_inline)) uint32_t __cocl_sync_convergent(SyncOperation operation, uint32_t mask,
                                                                      uint32_t value, uint32_t operand) {
  using enum SyncOperation;
  if (operation == Yield || operation == Pause) return 0;
  workGroupBarrier();  // also ends the reads of the previous operation
  if (operation == Barrier || operation == WarpSync) return 0;
  if (operation == BarrierCount) {
    if (threadRank() == 0) header().counts[0] = 0;
    workGroupBarrier();
    if (value != 0) __atomic_fetch_add(&header().counts[0], 1, __ATOMIC_RELAXED);
    workGroupBarrier();
    return header().counts[0];
  }
  const Warp warp;
  if (operation == Converge) return warp.existing();
  warp.values[warp.lane] = value;
  workGroupBarrier();
  return warp.ownResult(operation, bitOf(operation), mask & warp.existing(), operand);
}

EXPORT __attribute__((always_inline)) void __cocl_start_scheduler() {
  if (threadRank() == 0) header() = {};
  workGroupBarrier();
}

// One scheduler step of the resumable form; steps are counted from 1. `ran` says whether the thread has run since the
// previous step, and `used` is the set of operations that the kernel has.
EXPORT __attribute__((always_inline)) uint64_t __cocl_schedule(SyncOperation operation, uint32_t mask, uint32_t value,
                                                               uint32_t operand, uint32_t resumePoint, uint32_t step,
                                                               bool ran, uint32_t used) {
  using enum SyncOperation;
  Header& block = header();
  const Warp warp;
  const bool hasWarpOperations = (used & kWarpOperations) != 0;
  const bool counts = isAmong(BarrierCount, used);
  const bool suspends = isAmong(Suspend, used);
  const bool onlyBarriers = !hasWarpOperations && !isAmong(Yield, used) && !suspends;
  if (operation != Exited) block.alive = step;
  if (!onlyBarriers && operation != Exited && !isAmong(operation, kBarriers)) block.awayFromBarrier = step;
  if (counts && operation == BarrierCount && value != 0)
    __atomic_fetch_add(&block.counts[step % 2], 1, __ATOMIC_RELAXED);
  if (suspends && operation == Suspend) block.suspended = step;
  const bool isNew = ran || step == 1;  // a thread of a relaunched kernel may start out waiting
  if (hasWarpOperations && isNew) {
    warp.values[warp.lane] = value;
    warp.states[warp.lane] = stateOf(operation, resumePoint);
    warp.masks[warp.lane] = mask;
  }
  const bool converges = isAmong(Converge, used);
  if (converges && isNew) block.ranInWarp[threadRank() / kLanes] = step;
  const bool mayStall = hasWarpOperations || suspends;
  if (mayStall && isNew) (operation == Yield ? block.yielded : block.moved) = step;
  workGroupBarrier();

  bool finished = block.alive != step;
  Outcome outcome;
  if (isAmong(operation, kBarriers)) {
    outcome = {onlyBarriers || block.awayFromBarrier != step, counts ? block.counts[step % 2] : 0};
  } else if (operation == Yield) {
    outcome.ready = !converges || mayResume(warp, step);
  } else if (isAmong(Pause, used) && operation == Pause) {
    outcome.ready = true;
  } else if (hasWarpOperations && isAmong(operation, kWarpOperations)) {
    outcome = converges && operation == Converge ? converge(warp, block.ranInWarp[threadRank() / kLanes] != step)
                                                 : arrive(warp, operation, used, mask, operand);
  }
  // After one step in which no thread ran, every Converge has been released. After two, no thread will ever run again.
  constexpr uint32_t kStepsUntilStuck = 2;
  if (mayStall && step - block.moved >= kStepsUntilStuck && step - block.yielded >= kStepsUntilStuck) {
    if (hasWarpOperations && block.suspended != step) recordFault(kernel_abi::kWarpDeadlock);
    finished = true;
  }
  if (counts && threadRank() == 0) block.counts[(step + 1) % 2] = 0;
  workGroupBarrier();
  return static_cast<uint64_t>((outcome.ready ? kReady : 0) | (finished ? kFinished : 0)) << 32 | outcome.result;
}

}  // namespace cocl
