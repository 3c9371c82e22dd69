// Waiting and warp operations on plain OpenCL 1.2, for lower-sync. Every work-item of a group calls these functions
// together. Each publishes its request in local memory, and after a barrier reads those of its warp.
#include "translator/library/sync/turns.h"
#include "translator/library/sync/warp_semantics.h"
#include "translator/library/system/faults.h"
#include "translator/library/system/thread_geometry.h"

extern __attribute__((shared)) uint32_t __cocl_scratch[];

namespace cocl {
namespace {

// Each stamp is the last round in which it was true of some thread, so that none needs resetting.
struct Header {
  uint32_t alive;
  uint32_t awayFromBarrier;
  uint32_t moved;
  uint32_t yielded;
  uint32_t suspended;
  uint32_t counts[2];  // for even and odd rounds
  uint32_t ranInWarp[kLargestBlock / kLanes];
};
static_assert(sizeof(Header) <= kScratchHeaderBytes);

INLINE Header& header() { return *reinterpret_cast<Header*>(__cocl_scratch); }

// A thread's operation and its place in the kernel, in a word that orders by place.
INLINE uint32_t stateOf(SyncOperation operation, uint32_t place) {
  return static_cast<uint32_t>(operation) | place << kPlaceShift;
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

// Lanes that are behind catch up first. If no lane has run, those in an operation with a mask are waiting for this one.
INLINE Outcome converge(const Warp& warp, bool stalled) {
  const uint32_t own = warp.states[warp.lane];
  const uint32_t awaited = stalled ? bitOf(SyncOperation::Converge) : kWarpOperations | bitOf(SyncOperation::Pause);
  const uint32_t behind = lanesWhere(warp, [&](uint32_t other) {
    return warp.states[other] < own && isAmong(operationOf(warp.states[other]), awaited);
  });
  return {behind == 0, lanesWhere(warp, [&](uint32_t other) { return warp.states[other] == own; })};
}

// Lanes that have yielded stay out until those that passed them have nothing left to do, or they would hold them up
// again at once. Now and then they go on anyway, in case those wait for them in a way that no pass has seen.
INLINE bool mayResume(const Warp& warp, uint32_t round) {
  return round % kMostTurns == 0 || lanesWhere(warp, [&](uint32_t other) {
                                      return operationOf(warp.states[other]) == SyncOperation::Converge;
                                    }) == 0;
}

INLINE Outcome meet(const Warp& warp, SyncOperation operation, uint32_t used, uint32_t mask, uint32_t operand) {
  const auto waits = [&](uint32_t other) { return operationOf(warp.states[other]) == operation; };
  const uint32_t alike = lanesWhere(warp, [&](uint32_t other) { return waits(other) & (warp.masks[other] == mask); });
  Arrival arrival{true, mask & alike};
  // Most often all have come, which takes no further look at the lanes.
  if ((mask & warp.existing() & ~alike) != 0) {
    const uint32_t alive =
        lanesWhere(warp, [&](uint32_t other) { return operationOf(warp.states[other]) != SyncOperation::Exited; });
    arrival = arrivalFor(warp, warp.lane, alive, lanesWhere(warp, waits), alike);
  }
  if (!arrival.isComplete) return {};
  return {true, warp.ownResult(operation, used, arrival.participants, operand)};
}

}  // namespace

// For a wait that all threads of the block reach together. `operation` is a constant.
EXPORT __attribute__((always_inline)) uint32_t __cocl_wait_together(SyncOperation operation, uint32_t mask,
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

// One round of a resumable kernel, counted from 1. `ran` says whether the thread has run since the last.
EXPORT __attribute__((always_inline)) uint64_t __cocl_schedule(SyncOperation operation, uint32_t mask, uint32_t value,
                                                               uint32_t operand, uint32_t place, uint32_t round,
                                                               bool ran, uint32_t used) {
  using enum SyncOperation;
  Header& block = header();
  const Warp warp;
  const bool hasWarpOperations = (used & kWarpOperations) != 0;
  const bool counts = isAmong(BarrierCount, used);
  const bool suspends = isAmong(Suspend, used);
  const bool onlyBarriers = !hasWarpOperations && !isAmong(Yield, used) && !suspends;
  if (operation != Exited) block.alive = round;
  if (!onlyBarriers && operation != Exited && !isAmong(operation, kBarriers)) block.awayFromBarrier = round;
  if (counts && operation == BarrierCount && value != 0)
    __atomic_fetch_add(&block.counts[round % 2], 1, __ATOMIC_RELAXED);
  if (suspends && operation == Suspend) block.suspended = round;
  const bool isNew = ran || round == 1;  // a thread of a relaunched kernel may start out waiting
  if (hasWarpOperations && isNew) {
    warp.values[warp.lane] = value;
    warp.states[warp.lane] = stateOf(operation, place);
    warp.masks[warp.lane] = mask;
  }
  const bool converges = isAmong(Converge, used);
  if (converges && isNew) block.ranInWarp[threadRank() / kLanes] = round;
  const bool mayStall = hasWarpOperations || suspends;
  if (mayStall && isNew) (operation == Yield ? block.yielded : block.moved) = round;
  workGroupBarrier();

  bool finished = block.alive != round;
  Outcome outcome;
  if (isAmong(operation, kBarriers)) {
    outcome = {onlyBarriers || block.awayFromBarrier != round, counts ? block.counts[round % 2] : 0};
  } else if (operation == Yield) {
    outcome.ready = !converges || mayResume(warp, round);
  } else if (isAmong(Pause, used) && operation == Pause) {
    outcome.ready = true;
  } else if (hasWarpOperations && isAmong(operation, kWarpOperations)) {
    outcome = converges && operation == Converge ? converge(warp, block.ranInWarp[threadRank() / kLanes] != round)
                                                 : meet(warp, operation, used, mask, operand);
  }
  // After one round without a move, every Converge went on. After two, nothing ever will.
  if (mayStall && round - block.moved >= 2 && round - block.yielded >= 2) {
    if (hasWarpOperations && block.suspended != round) recordFault(kernel_abi::kWarpDeadlock);
    finished = true;
  }
  if (counts && threadRank() == 0) block.counts[(round + 1) % 2] = 0;
  workGroupBarrier();
  return static_cast<uint64_t>((outcome.ready ? kReady : 0) | (finished ? kFinished : 0)) << 32 | outcome.result;
}

}  // namespace cocl
