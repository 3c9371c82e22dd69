// What warp operations mean, for every target without native warps. A form supplies only how its lanes exchange values,
// as a type with these members:
//   forEachLane(visit)   calls visit(lane) for the lanes of the warp
//   valueOf(lane)        the value that the lane gave to the operation
//   votes()              the mask of the lanes whose value is not zero
// It may also have these, where it can do better than a loop over the lanes:
//   peers(value)                      the mask of the lanes that gave that value
//   reduce(operation, participants)   a reduction's result
// The loops have no early exits, so that a driver can vectorise them, and all lanes read values at the same time.
#pragma once

#include "translator/library/primitives.h"

#define INLINE DEVICE __attribute__((always_inline)) inline

namespace cocl {

INLINE bool has(uint32_t lanes, uint32_t lane) { return (lanes >> lane & 1) != 0; }

template <class Warp, class Test>
INLINE uint32_t lanesWhere(const Warp& warp, Test test) {
  uint32_t lanes = 0;
  warp.forEachLane([&](uint32_t lane) { lanes |= static_cast<uint32_t>(test(lane)) << lane; });
  return lanes;
}

// An implementation of votes() for a form that has no faster one.
template <class Warp>
INLINE uint32_t votesIn(const Warp& warp) {
  return lanesWhere(warp, [&](uint32_t lane) { return warp.valueOf(lane) != 0; });
}

INLINE uint32_t combine(SyncOperation operation, uint32_t a, uint32_t b) {
  switch (operation) {
    case SyncOperation::ReduceAdd: return a + b;
    case SyncOperation::ReduceMin: return a < b ? a : b;
    case SyncOperation::ReduceMax: return a > b ? a : b;
    case SyncOperation::ReduceAnd: return a & b;
    case SyncOperation::ReduceOr: return a | b;
    default: return a ^ b;
  }
}

template <class Warp>
INLINE uint32_t peersIn(const Warp& warp, uint32_t value) {
  if constexpr (requires { warp.peers(value); }) return warp.peers(value);
  return lanesWhere(warp, [&](uint32_t lane) { return warp.valueOf(lane) == value; });
}

template <class Warp>
INLINE uint32_t reductionIn(const Warp& warp, SyncOperation operation, uint32_t participants) {
  if constexpr (requires { warp.reduce(operation, participants); }) return warp.reduce(operation, participants);
  uint32_t result = identityOf(operation);
  warp.forEachLane([&](uint32_t lane) {
    const uint32_t given = warp.valueOf(lane);
    result = combine(operation, result, has(participants, lane) ? given : identityOf(operation));
  });
  return result;
}

// A shuffle from a lane that a block's incomplete last warp lacks gives the caller its own value.
INLINE uint32_t sourceLane(uint32_t wanted, uint32_t own, uint32_t warpSize) {
  return warpSize == kLanes || wanted < warpSize ? wanted : own;
}

// What a lane that gave `value` gets from a warp operation. `source` is the lane that a shuffle reads. `used` is the
// set of operations that `operation` can be, a constant that lets the optimiser drop the others.
template <class Warp>
INLINE uint32_t resultOf(const Warp& warp, SyncOperation operation, uint32_t used, uint32_t participants,
                         uint32_t value, uint32_t source) {
  using enum SyncOperation;
  const auto is = [&](SyncOperation candidate) { return isAmong(candidate, used) && operation == candidate; };
  if (is(Shuffle)) return warp.valueOf(source);
  if (is(Ballot)) return participants & warp.votes();
  if (is(Match)) return participants & peersIn(warp, value);
  return isAmong(operation, used & kReductions) ? reductionIn(warp, operation, participants) : participants;
}

// A form in which lanes may diverge at operations also has the members stateOf(lane), a word with the lane's resume
// point and its operation, and maskOf(lane), the mask that it gave.

// Lanes normally participate in an operation together only if they gave the same mask. This returns the other lanes
// that may participate with `lane`: those at the same sync point whose masks name it, once no lane there is waiting for
// a lane elsewhere. A lane whose mask does not name it has another operation to finish first, such as that of an
// earlier iteration of a loop.
template <class Warp>
INLINE uint32_t partnersWithOtherMasks(const Warp& warp, uint32_t lane, uint32_t alive) {
  uint32_t here = 0;
  uint32_t named = 0;
  uint32_t naming = 0;
  const uint32_t own = warp.stateOf(lane);
  warp.forEachLane([&](uint32_t other) {
    const bool isHere = warp.stateOf(other) == own;
    const uint32_t mask = warp.maskOf(other) & (isHere ? ~0U : 0);
    here |= static_cast<uint32_t>(isHere) << other;
    named |= mask;
    naming |= (mask >> lane & 1) << other;
  });
  return (named & alive & ~here) == 0 ? naming : 0;
}

struct Arrival {
  bool isComplete;  // so the lane may go on
  uint32_t participants;
};

// Which lanes have arrived at the operation that `lane` waits in. Of the lanes that are `alive`, `waiting` are in that
// operation, and `alike` also gave its `mask`. A lane waits for the live lanes of its mask, unless it is not in that
// mask itself.
template <class Warp>
INLINE Arrival arrivalFor(const Warp& warp, uint32_t lane, uint32_t mask, uint32_t alive, uint32_t waiting,
                          uint32_t alike) {
  uint32_t arrived = alike;
  if ((mask & waiting & ~alike) != 0) arrived |= partnersWithOtherMasks(warp, lane, alive);
  return {(mask & alive & ~arrived) == 0 || !has(mask, lane), mask & arrived};
}

}  // namespace cocl
