// Waiting and warp operations in the looped form, where one work-item runs all the threads of a block.
#include "translator/library/sync/turns.h"
#include "translator/library/sync/warp_semantics.h"
#include "translator/library/system/faults.h"
#include "translator/library/system/thread_geometry.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a name
#define EACH_LANE(lane) _Pragma("clang loop unroll(disable)") for (uint32_t lane = 0; lane < kLanes; ++lane)

namespace cocl {
namespace {

// The lanes' values are in an array.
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
INLINE uint32_t readied(uint32_t state) { return state % kHasYielded >> kPlaceShift << kPlaceShift; }

struct Warp : Lanes {
  uint32_t* states;
  uint32_t* masks;
  const uint32_t* operands;
  uint32_t* results;
  uint32_t size;

  INLINE Warp(Turns& turns, uint32_t first)
      : Lanes{turns.values + first},
        states(turns.states + first),
        masks(turns.masks + first),
        operands(turns.operands + first),
        results(turns.results + first),
        size(threadsInBlock() % kLanes == 0 || threadsInBlock() - first >= kLanes ? kLanes : threadsInBlock() - first) {
  }

  // Gives the `ready` lanes their results. `used` is the kernel's set of operations, which lets the optimiser drop
  // others.
  INLINE void carryOut(SyncOperation operation, uint32_t used, uint32_t ready, uint32_t present) const {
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
      reduce(operation, ready, present);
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

  // Neighbours with the same participants share their result.
  INLINE void reduce(SyncOperation operation, uint32_t ready, uint32_t present) const {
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

  // Gives the lanes whose partners have all come, and leaves the partners in their masks.
  [[nodiscard]] INLINE uint32_t meet(SyncOperation operation, uint32_t alive) const {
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
      const Arrival arrival = arrivalFor(*this, lane, alive, waiting, alike);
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

  // Gives those of the lanes in this state that can go on.
  [[nodiscard]] INLINE uint32_t release(uint32_t state, uint32_t here, uint32_t used) const {
    const SyncOperation operation = operationOf(state);
    if ((used & kWarpOperations) == 0 || state == readied(state)) return here;
    uint32_t ready = here;
    uint32_t present = here;
    if (operation == SyncOperation::Converge) {
      const auto pausesBehind = [&](uint32_t lane) {
        return (operationOf(states[lane]) == SyncOperation::Pause) & (states[lane] % kHasYielded < state);
      };
      if ((used & bitOf(SyncOperation::Pause)) != 0 && here != ~0U && lanesWhere(*this, pausesBehind) != 0) return 0;
    } else {
      if (here != ~0U) present = lanesWhere(*this, [&](uint32_t lane) { return states[lane] != kHasEnded; });
      if (present != here || !haveOneMask(here)) ready = meet(operation, present);
    }
    carryOut(operation, used, ready, present);
    for (uint32_t later = ready & ~here; later != 0; later &= later - 1)
      states[firstOf(later)] = readied(states[firstOf(later)]);
    return ready & here;
  }

  [[nodiscard]] INLINE bool isTogether() const {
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

INLINE void countVotes(Turns& turns, bool ofAllThreads) {
  uint32_t count = 0;
  for (uint32_t thread = 0; thread < threadsInBlock(); ++thread) {
    const bool votes = ofAllThreads || operationOf(turns.states[thread]) == SyncOperation::BarrierCount;
    count += static_cast<uint32_t>(votes & (turns.values[thread] != 0));
  }
  for (uint32_t thread = 0; thread < threadsInBlock(); ++thread) turns.results[thread] = count;
}

// Every warp has had its turns. Returns false if no thread will run again.
INLINE bool startRound(Turns& turns, uint32_t used) {
  uint32_t lowest = kHasEnded;
  uint32_t yielded = 0;
  for (uint32_t thread = 0; thread < paddedThreads(); ++thread) {
    const uint32_t state = turns.states[thread];
    lowest = state < lowest ? state : lowest;
    yielded |= static_cast<uint32_t>(state / kHasYielded == 1);
  }
  if (lowest == kHasEnded) return false;
  if (lowest < kIsAtBarrier && yielded == 0 && !turns.interrupted) {
    if ((used & kWarpOperations) != 0) recordFault(kernel_abi::kWarpDeadlock);
    return false;
  }
  const bool barrierIsFull = lowest >= kIsAtBarrier;
  if (barrierIsFull && (used & bitOf(SyncOperation::BarrierCount)) != 0) countVotes(turns, false);
  const uint32_t flag = (barrierIsFull ? kIsAtBarrier : kHasYielded) / kHasYielded;
  for (uint32_t thread = 0; thread < paddedThreads(); ++thread) {
    const uint32_t state = turns.states[thread];
    turns.states[thread] = state / kHasYielded == flag ? readied(state) : state;
  }
  turns.firstOfWarp = 0;
  turns.interrupted = false;
  return true;
}

// The lanes run in unbroken rows, so that the loop over them needs no mask.
INLINE uint32_t takeRun(Turns& turns, uint32_t lanes, uint32_t place) {
  const uint32_t carried = lanes + (lanes & (0 - lanes));
  turns.firstLane = firstOf(lanes);
  turns.laneCount = __builtin_popcount(lanes & ~carried);
  turns.lanesLeft = lanes & carried;
  return turns.place = place;
}

}  // namespace

// For an operation that all threads of the block have reached together.
EXPORT __attribute__((always_inline)) void __cocl_carry_out_for_all(Turns& turns, SyncOperation operation) {
  if (operation == SyncOperation::BarrierCount) return countVotes(turns, true);
  for (uint32_t first = 0; first < threadsInBlock(); first += kLanes) {
    const Warp warp(turns, first);
    warp.carryOut(operation, bitOf(operation), ~0U, ~0U >> (kLanes - warp.size));
  }
}

// The result of a vote, match or reduction for a lane that gave `own`, when all 32 have given their values.
EXPORT __attribute__((always_inline)) uint32_t __cocl_combine_lanes(SyncOperation operation, const uint32_t* values,
                                                                    uint32_t mask, uint32_t own) {
  return resultOf(Lanes{values}, operation, kCombinations, mask, own, 0);
}

EXPORT __attribute__((always_inline)) void __cocl_start_turns(Turns& turns) {
  for (uint32_t thread = 0; thread < paddedThreads(); ++thread)
    turns.states[thread] = thread < threadsInBlock() ? 0 : kHasEnded;
  turns.firstOfWarp = turns.turnsTaken = turns.lanesLeft = 0;
  turns.interrupted = false;
}

// Chooses a warp, and gives the place at which some of its lanes are to run; kHasEnded when all is done.
// A warp runs until it waits for the block. Its lanes that are furthest behind go first, so they come together again.
EXPORT __attribute__((always_inline)) uint32_t __cocl_next_turn(Turns& turns, uint32_t used) {
  if (turns.lanesLeft != 0) return takeRun(turns, turns.lanesLeft, turns.place);
  for (;;) {
    if (turns.firstOfWarp >= threadsInBlock() && !startRound(turns, used)) return kHasEnded;
    const Warp warp(turns, turns.firstOfWarp);
    if (++turns.turnsTaken > kMostTurns) {
      turns.interrupted = true;
    } else {
      const bool together = warp.isTogether();
      for (uint32_t state = together ? warp.states[0] : warp.lowestState(0); state < kHasYielded;
           state = warp.lowestState(state + 1)) {
        const uint32_t here =
            together ? ~0U : lanesWhere(warp, [&](uint32_t lane) { return warp.states[lane] == state; });
        if (const uint32_t lanes = warp.release(state, here, used)) return takeRun(turns, lanes, state >> kPlaceShift);
      }
    }
    turns.firstOfWarp += kLanes;
    turns.turnsTaken = 0;
  }
}

// threadIdx. The block's size is a constant for the driver, which then sees that x counts the lanes of most warps.
EXPORT __attribute__((always_inline)) uint32_t __cocl_index_of_lane(uint32_t first, uint32_t lane, uint32_t dimension) {
  const bool isInOneRow = localSize(0) % kLanes == 0 || localSize(0) == threadsInBlock();
  const uint32_t rank = isInOneRow ? first : first + lane;
  if (dimension == 0) return static_cast<int>(rank % localSize(0)) + static_cast<int>(isInOneRow ? lane : 0);
  return dimension == 1 ? rank / localSize(0) % localSize(1) : rank / localSize(0) / localSize(1);
}

}  // namespace cocl
