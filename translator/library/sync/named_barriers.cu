// bar.sync, bar.arrive and bar.red with a thread count, for targets without native warps. A barrier is a word of shared
// memory: its low half counts the threads that have arrived, and its high half its phase, the number of times that it
// has opened.
#include "cocl/c_library.h"
#include "cocl/warp.h"
#include "translator/library/system/thread_geometry.h"

namespace cocl {
namespace {

constexpr uint32_t kOnePhase = 1U << 16;
constexpr uint32_t kWholeWarp = ~0U;

// From its low end, the word of a reduction has the count so far, the warps that have arrived, the count with which it
// last opened, and its phase.
constexpr uint32_t kOneWarp = 1U << 11;
constexpr uint32_t kOneTotal = 1U << 17;
constexpr uint32_t kOneRound = 1U << 28;

// As in the hardware, a warp counts as 32 threads even if some have exited. Returns the phase in which it arrived.
DEVICE uint32_t arrive(uint32_t* barrier, uint32_t threads) {
  __nvvm_membar_cta();
  const int leader = __builtin_ctz(__ballot_sync(kWholeWarp, 1));
  uint32_t before = 0;
  if (threadRank() % kLanes == static_cast<uint32_t>(leader)) {
    before = __atomic_fetch_add(barrier, kLanes, __ATOMIC_RELAXED);
    if (before % kOnePhase + kLanes == threads) __atomic_fetch_add(barrier, kOnePhase - threads, __ATOMIC_RELAXED);
  }
  return __shfl_sync(kWholeWarp, before, leader) / kOnePhase;
}

}  // namespace

EXPORT void __cocl_named_barriers_reset(uint32_t* barriers, uint32_t count) {
  for (uint32_t i = threadRank(); i < count; i += threadsInBlock()) barriers[i] = 0;
  __syncthreads();
}

EXPORT void __cocl_named_barrier_arrive(uint32_t* barrier, uint32_t threads) { arrive(barrier, threads); }

EXPORT void __cocl_named_barrier_sync(uint32_t* barrier, uint32_t threads) {
  const uint32_t phase = arrive(barrier, threads);
  while (__atomic_load_n(barrier, __ATOMIC_RELAXED) / kOnePhase == phase) {
  }
  __nvvm_membar_cta();
}

// bar.red has a word of its own. Gives in how many threads `counted` is not 0.
EXPORT uint32_t __cocl_named_barrier_count(uint32_t* barrier, uint32_t threads, uint32_t counted) {
  __nvvm_membar_cta();
  const uint32_t inWarp = __builtin_popcount(__ballot_sync(kWholeWarp, counted != 0));
  const int leader = __builtin_ctz(__ballot_sync(kWholeWarp, 1));
  uint32_t before = 0;
  if (threadRank() % kLanes == static_cast<uint32_t>(leader)) {
    before = __atomic_fetch_add(barrier, kOneWarp + inWarp, __ATOMIC_RELAXED);
    // The others only read until the barrier opens.
    if ((before % kOneTotal / kOneWarp + 1) * kLanes == threads) {
      const uint32_t opened = ((before / kOneRound + 1) * kOneRound) + ((before % kOneWarp + inWarp) * kOneTotal);
      __atomic_store_n(barrier, opened, __ATOMIC_RELAXED);
    }
  }
  const uint32_t round = __shfl_sync(kWholeWarp, before, leader) / kOneRound;
  uint32_t seen = 0;
  do {
    seen = __atomic_load_n(barrier, __ATOMIC_RELAXED);
  } while (seen / kOneRound == round);
  __nvvm_membar_cta();
  return seen % kOneRound / kOneTotal;
}

}  // namespace cocl
