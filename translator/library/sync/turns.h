// The state of a block whose threads take turns in one work-item, shared by turns.cu and the looped form.
#pragma once

#include "translator/library/sync/sync_operation.h"

namespace cocl {

inline constexpr uint32_t kLanes = 32;
inline constexpr uint32_t kLargestBlock = 1024;

// Threads that have had this many turns make way, in case they wait for others in a way that no pass has seen.
inline constexpr uint32_t kMostTurns = 4096;

// A thread's state is a word that orders the threads by who should run first: its flags, the place at which it goes on,
// and the operation that it waits in. Once that has been carried out, only the place is left.
inline constexpr uint32_t kPlaceShift = 8;
inline constexpr uint32_t kHasYielded = 1U << 30;
inline constexpr uint32_t kIsAtBarrier = 1U << 31;
inline constexpr uint32_t kHasEnded = ~0U;

constexpr SyncOperation operationOf(uint32_t state) { return static_cast<SyncOperation>(state % (1U << kPlaceShift)); }

// Lanes meet with the same operation and mask. This gives the others that `lane` may meet: those at its place that name
// it, once no lane there waits for one elsewhere. One that does not name it has another meeting first, as in an earlier
// round of a loop.
constexpr uint32_t loosePartners(const uint32_t* states, const uint32_t* masks, uint32_t lanes, uint32_t lane,
                                 uint32_t alive) {
  uint32_t here = 0;
  uint32_t named = 0;
  uint32_t naming = 0;
  for (uint32_t other = 0; other < lanes; ++other) {
    const bool isHere = states[other] == states[lane];
    const uint32_t mask = isHere ? masks[other] : 0;
    here |= static_cast<uint32_t>(isHere) << other;
    named |= mask;
    naming |= (mask >> lane & 1) << other;
  }
  return (named & alive & ~here) == 0 ? naming : 0;
}

// By thread: its state, the arguments of its __cocl_sync, and the result.
struct alignas(64) Turns {
  uint32_t states[kLargestBlock];
  uint32_t masks[kLargestBlock];
  uint32_t values[kLargestBlock];
  uint32_t operands[kLargestBlock];
  uint32_t results[kLargestBlock];
  uint32_t firstOfWarp;  // the warp whose turn it is
  uint32_t firstLane;    // and those of its lanes that run now
  uint32_t laneCount;
  uint32_t lanesLeft;  // to run at the same place
  uint32_t place;
  uint32_t turnsTaken;
  bool interrupted;  // whether a warp in this round could have gone on
};

}  // namespace cocl
