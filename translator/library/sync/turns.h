// The state of a block whose threads take turns in one work-item, shared by turns.cu and the looped form.
#pragma once

#include "translator/library/sync/sync_operation.h"

namespace cocl {

// Threads that have had this many turns make way, in case they wait for others in a way that no pass has seen.
inline constexpr uint32_t kMostTurns = 4096;

// A thread's state is a word that orders the threads by who should run first: its flags, the place at which it goes on,
// and the operation that it waits in. Once that has been carried out, only the place is left.
inline constexpr uint32_t kPlaceShift = 8;
inline constexpr uint32_t kHasYielded = 1U << 30;
inline constexpr uint32_t kIsAtBarrier = 1U << 31;
inline constexpr uint32_t kHasEnded = ~0U;

constexpr SyncOperation operationOf(uint32_t state) { return static_cast<SyncOperation>(state % (1U << kPlaceShift)); }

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
