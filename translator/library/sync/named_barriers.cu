// bar.sync and bar.arrive with a thread count, for targets without native warps. A barrier is a word of shared memory:
// its low half counts the threads that have arrived, and its high half its phase, the number of times that it has
// opened.
#include "cocl/c_library.h"
#include "cocl/warp.h"
#include "translator/library/system/thread_geometry.h"

namespace cocl {
namespace {

constexpr uint32_t kOnePhase = 1U << 16;
constexpr uint32_t kWholeWarp = ~0U;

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

}  // namespace cocl
