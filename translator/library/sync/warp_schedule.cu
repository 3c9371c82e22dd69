// Barriers and warp operations for the looped form, in which one work-item runs all the threads of a block.
#include "translator/library/sync/warp_schedule.h"
#include "translator/library/sync/warp_semantics.h"
#include "translator/library/system/faults.h"
#include "translator/library/system/thread_geometry.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name
#define EACH_LANE(lane) _Pragma("clang loop unroll(disable)") for (uint32_t lane = 0; lane < kLanes; ++lane)

namespace cocl {
namespace {

// A warp whose lanes exchange values through an array; see warp_semantics.h.
struct Lanes {
  const uint32_t* values;

  template <class Visit>
  INLINE void forEachLane(Visit visit) const {
    EACH_LANE(lane) visit(lane);
  }
  [[nodiscard]] INLINE uint32_t valueOf(uint32_t lane) const { return values[lane]; }
  [[nodiscard]] INLINE uint32_t votes() const { return votesIn(*this); }
};

INLINE uint32_t firstOf(uint32_t lanes) { return __builtin_ctz(lanes); }
INLINE uint32_t paddedThreads() { return (threadsInBlock() + kLanes - 1) / kLanes * kLanes; }

// The parts of a thread's state; see warp_schedule.h. The lower of the two flags is kHasYielded.
INLINE uint32_t flagsOf(uint32_t state) { return state / kHasYielded; }
INLINE uint32_t withoutFlags(uint32_t state) { return state % kHasYielded; }
INLINE uint32_t resumePointOf(uint32_t state) { return withoutFlags(state) >> kResumePointShift; }
INLINE uint32_t readyStateOf(uint32_t state) { return resumePointOf(state) << kResumePointShift; }

struct Warp : Lanes {
  uint32_t* states;
  uint32_t* masks;
  const uint32_t* operands;
  uint32_t* results;
  uint32_t size;

  INLINE Warp(WarpSchedule& schedule, uint32_t first)
      : Lanes{schedule.values + first},
        states(schedule.states + first),
        masks(schedule.masks + first),
        operands(schedule.operands + first),
        results(schedule.results + first),
        size(threadsInBlock() % kLanes == 0 || threadsInBlock() - first >= kLanes ? kLanes : threadsInBlock() - first) {
  }

  [[nodiscard]] INLINE uint32_t stateOf(uint32_t lane) const { return states[lane]; }
  [[nodiscard]] INLINE uint32_t maskOf(uint32_t lane) const { return masks[lane]; }

  // Gives the `ready` lanes their results. `used` is the kernel's set of operations, which lets the optimiser drop
  // others.
  INLINE void execute(SyncOperation operation, uint32_t used, uint32_t ready, uint32_t present) const {
    using enum SyncOperation;
    const auto is = [&](SyncOperation candidate) { return isAmong(candidate, used) && operation == candidate; };
    if (is(Shuffle)) {
      give(ready,
           [&](uint32_t lane) { return resultOf(*this, Shuffle, used, 0, 0, sourceLane(operands[lane], lane, size)); });
    } else if (is(Converge)) {
      give(ready, [&](uint32_t /*lane*/) { return present; });
    } else if (is(Ballot)) {
      // A ballot among some lanes is their part of the ballot among all.
      const uint32_t whole = resultOf(*this, Ballot, used, present, 0, 0);
      give(ready, [&](uint32_t lane) { return masks[lane] & whole; });
    } else if (is(Match)) {
      give(ready, [&](uint32_t lane) { return resultOf(*this, Match, used, masks[lane] & present, values[lane], 0); });
    } else if (isAmong(operation, used & kReductions)) {
      giveReduction(operation, ready, present);
    }
  }

  template <class Result>
  INLINE void give(uint32_t ready, Result result) const {
    if (ready == ~0U) {
      EACH_LANE(lane) results[lane] = result(lane);
    } else {
      for (; ready != 0; ready &= ready - 1) results[firstOf(ready)] = result(firstOf(ready));
    }
  }

  // Neighbouring lanes with the same participants share one computation of the result.
  INLINE void giveReduction(SyncOperation operation, uint32_t ready, uint32_t present) const {
    uint32_t lanes = 0;
    uint32_t result = identityOf(operation);
    EACH_LANE(lane) {
      if (!has(ready, lane)) continue;
      if (lanes != (masks[lane] & present)) {
        lanes = masks[lane] & present;
        result = resultOf(*this, operation, kReductions, lanes, 0, 0);
      }
      results[lane] = result;
    }
  }

  // Returns the lanes whose participants have all arrived, and replaces the mask of each by those participants.
  [[nodiscard]] INLINE uint32_t arrive(SyncOperation operation, uint32_t alive) const {
    uint32_t ready = 0;
    uint32_t partners[kLanes];
    uint32_t alike = 0;
    uint32_t previous = kLanes;
    const uint32_t waiting = lanesWhere(*this, [&](uint32_t lane) { return operationOf(states[lane]) == operation; });
    EACH_LANE(lane) {
      if (!has(waiting, lane)) continue;
      if (previous == kLanes || masks[previous] != masks[lane])
        alike = waiting & lanesWhere(*this, [&](uint32_t other) { return masks[other] == masks[lane]; });
      previous = lane;
      const Arrival arrival = arrivalFor(*this, lane, masks[lane], alive, waiting, alike);
      partners[lane] = arrival.participants;
      if (arrival.isComplete) ready |= 1U << lane;
    }
    EACH_LANE(lane) {
      if (has(ready, lane)) masks[lane] = partners[lane];
    }
    return ready;
  }

  [[nodiscard]] INLINE bool haveOneMask(uint32_t lanes) const {
    const uint32_t mask = masks[firstOf(lanes)];
    return (lanes & lanesWhere(*this, [&](uint32_t lane) { return masks[lane] != mask; })) == 0;
  }

  // `here` are the lanes in this state. Executes their operation if it is complete, and returns those of them that can
  // run.
  [[nodiscard]] INLINE uint32_t release(uint32_t state, uint32_t here, uint32_t used) const {
    const SyncOperation operation = operationOf(state);
    if ((used & kWarpOperations) == 0 || state == readyStateOf(state)) return here;
    uint32_t ready = here;
    uint32_t present = here;
    if (operation == SyncOperation::Converge) {
      const auto pausesBehind = [&](uint32_t lane) {
        const bool pauses = operationOf(states[lane]) == SyncOperation::Pause;
        const bool isBehind = withoutFlags(states[lane]) < state;
        return pauses & isBehind;
      };
      if ((used & bitOf(SyncOperation::Pause)) != 0 && here != ~0U && lanesWhere(*this, pausesBehind) != 0) return 0;
    } else {
      if (here != ~0U) present = lanesWhere(*this, [&](uint32_t lane) { return states[lane] != kHasEnded; });
      if (present != here || !haveOneMask(here)) ready = arrive(operation, present);
    }
    execute(operation, used, ready, present);
    for (uint32_t later = ready & ~here; later != 0; later &= later - 1)
      states[firstOf(later)] = readyStateOf(states[firstOf(later)]);
    return ready & here;
  }

  [[nodiscard]] INLINE bool isConvergent() const {
    uint32_t differences = 0;
    EACH_LANE(lane) differences |= states[lane] ^ states[0];
    return differences == 0;
  }

  [[nodiscard]] INLINE uint32_t lowestState(uint32_t least) const {
    uint32_t lowest = kHasEnded;
    EACH_LANE(lane) {
      const uint32_t state = states[lane] >= least ? states[lane] : kHasEnded;
      lowest = state < lowest ? state : lowest;
    }
    return lowest;
  }
};

INLINE void countVotes(WarpSchedule& schedule, bool ofAllThreads) {
  uint32_t count = 0;
  for (uint32_t thread = 0; thread < threadsInBlock(); ++thread) {
    const bool votes = ofAllThreads || operationOf(schedule.states[thread]) == SyncOperation::BarrierCount;
    count += static_cast<uint32_t>(votes & (schedule.values[thread] != 0));
  }
  for (uint32_t thread = 0; thread < threadsInBlock(); ++thread) schedule.results[thread] = count;
}

// Starts another sweep over the block's warps, after the last has run. It releases a barrier at which all have arrived,
// or else the threads that have yielded. Returns false if no thread will run again.
INLINE bool startSweep(WarpSchedule& schedule, uint32_t used) {
  uint32_t lowest = kHasEnded;
  uint32_t yielded = 0;
  for (uint32_t thread = 0; thread < paddedThreads(); ++thread) {
    const uint32_t state = schedule.states[thread];
    lowest = state < lowest ? state : lowest;
    yielded |= static_cast<uint32_t>(flagsOf(state) == flagsOf(kHasYielded));
  }
  if (lowest == kHasEnded) return false;
  if (lowest < kIsAtBarrier && yielded == 0 && !schedule.wasPreempted) {
    if ((used & kWarpOperations) != 0) recordFault(kernel_abi::kWarpDeadlock);
    return false;
  }
  const bool barrierIsFull = lowest >= kIsAtBarrier;
  if (barrierIsFull && (used & bitOf(SyncOperation::BarrierCount)) != 0) countVotes(schedule, false);
  const uint32_t releasedFlag = flagsOf(barrierIsFull ? kIsAtBarrier : kHasYielded);
  for (uint32_t thread = 0; thread < paddedThreads(); ++thread) {
    const uint32_t state = schedule.states[thread];
    schedule.states[thread] = flagsOf(state) == releasedFlag ? readyStateOf(state) : state;
  }
  schedule.firstOfWarp = 0;
  schedule.wasPreempted = false;
  return true;
}

// Schedules the lowest run of consecutive lanes, so that the loop over them needs no mask, and keeps the rest for
// later.
INLINE uint32_t takeConsecutiveLanes(WarpSchedule& schedule, uint32_t lanes, uint32_t resumePoint) {
  const uint32_t lowestLane = lanes & (0 - lanes);
  const uint32_t carried = lanes + lowestLane;  // the carry clears the lowest run of ones
  schedule.firstLane = firstOf(lanes);
  schedule.laneCount = __builtin_popcount(lanes & ~carried);
  schedule.lanesLeft = lanes & carried;
  return schedule.resumePoint = resumePoint;
}

}  // namespace

// For an operation at which the whole block is convergent.
EXPORT __attribute__((always_inline)) void __cocl_execute_for_block(WarpSchedule& schedule, SyncOperation operation) {
  if (operation == SyncOperation::BarrierCount) return countVotes(schedule, true);
  for (uint32_t first = 0; first < threadsInBlock(); first += kLanes) {
    const Warp warp(schedule, first);
    warp.execute(operation, bitOf(operation), ~0U, ~0U >> (kLanes - warp.size));
  }
}

// The result of a vote, match or reduction for a lane that gave `own`, when all 32 have given their values.
EXPORT __attribute__((always_inline)) uint32_t __cocl_combine_lanes(SyncOperation operation, const uint32_t* values,
                                                                    uint32_t mask, uint32_t own) {
  return resultOf(Lanes{values}, operation, kCombinations, mask, own, 0);
}

EXPORT __attribute__((always_inline)) void __cocl_start_warp_schedule(WarpSchedule& schedule) {
  for (uint32_t thread = 0; thread < paddedThreads(); ++thread)
    schedule.states[thread] = thread < threadsInBlock() ? 0 : kHasEnded;
  schedule.firstOfWarp = schedule.slicesTaken = schedule.lanesLeft = 0;
  schedule.wasPreempted = false;
}

// Chooses the lanes that run next, and returns their resume point, or kHasEnded when the block is done. A warp runs
// until it waits for the block. Its lanes that are furthest behind go first, so that they reconverge.
EXPORT __attribute__((always_inline)) uint32_t __cocl_next_time_slice(WarpSchedule& schedule, uint32_t used) {
  if (schedule.lanesLeft != 0) return takeConsecutiveLanes(schedule, schedule.lanesLeft, schedule.resumePoint);
  for (;;) {
    if (schedule.firstOfWarp >= threadsInBlock() && !startSweep(schedule, used)) return kHasEnded;
    const Warp warp(schedule, schedule.firstOfWarp);
    if (++schedule.slicesTaken > kMostTimeSlices) {
      schedule.wasPreempted = true;
    } else {
      const bool convergent = warp.isConvergent();
      for (uint32_t state = convergent ? warp.states[0] : warp.lowestState(0); state < kHasYielded;
           state = warp.lowestState(state + 1)) {
        const uint32_t here =
            convergent ? ~0U : lanesWhere(warp, [&](uint32_t lane) { return warp.states[lane] == state; });
        if (const uint32_t lanes = warp.release(state, here, used))
          return takeConsecutiveLanes(schedule, lanes, state >> kResumePointShift);
      }
    }
    schedule.firstOfWarp += kLanes;
    schedule.slicesTaken = 0;
  }
}

// The threadIdx of a lane, in the warp that starts at rank `first`. The block's size is a constant for the driver,
// which can then see that x is consecutive across the lanes of most warps.
EXPORT __attribute__((always_inline)) uint32_t __cocl_index_of_lane(uint32_t first, uint32_t lane, uint32_t dimension) {
  const bool isInOneRow = localSize(0) % kLanes == 0 || localSize(0) == threadsInBlock();
  const uint32_t rank = isInOneRow ? first : first + lane;
  if (dimension == 0) return static_cast<int>(rank % localSize(0)) + static_cast<int>(isInOneRow ? lane : 0);
  return dimension == 1 ? rank / localSize(0) % localSize(1) : rank / localSize(0) / localSize(1);
}

}  // namespace cocl
