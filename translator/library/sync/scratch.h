// The local memory through which the work-items of a group synchronise.
#pragma once

#include "translator/library/sync/warp_semantics.h"
#include "translator/library/system/thread_geometry.h"

// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): shared memory is not initialised
extern __attribute__((shared, aligned(16))) uint32_t __cocl_scratch[];

namespace cocl {

// Apart from `counts`, each field holds the last step or turn in which its name was true of some thread. Unlike a flag,
// that never needs resetting.
struct ScratchHeader {
  uint32_t alive;
  uint32_t awayFromBarrier;
  uint32_t moved;
  uint32_t suspended;
  uint32_t counts[2];  // BarrierCount's votes, in even and odd steps
  uint32_t voted[2];   // at BarrierAny, in even and odd turns
  uint32_t ranInWarp[kLargestBlock / kLanes];
};
static_assert(sizeof(ScratchHeader) == kScratchHeaderBytes);

INLINE ScratchHeader& scratchHeader() { return *reinterpret_cast<ScratchHeader*>(__cocl_scratch); }

// The share of the calling thread's warp, where each thread has so many bytes.
INLINE uint32_t* scratchOfWarp(uint32_t bytesPerThread) {
  return __cocl_scratch +
         ((kScratchHeaderBytes + (threadRank() / kLanes * kLanes * bytesPerThread)) / sizeof(uint32_t));
}

INLINE uint32_t laneInWarp() { return threadRank() % kLanes; }

INLINE uint32_t sizeOfWarp() {
  const uint32_t remaining = threadsInBlock() - (threadRank() / kLanes * kLanes);
  return threadsInBlock() % kLanes == 0 || remaining > kLanes ? kLanes : remaining;
}

INLINE uint32_t existingLanes() { return ~0U >> (kLanes - sizeOfWarp()); }

}  // namespace cocl
