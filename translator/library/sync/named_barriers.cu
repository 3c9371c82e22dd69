// bar.sync and bar.arrive with a thread count, where there is no such hardware. A barrier is a word of shared memory:
// its low half counts the threads that have arrived, and its high half the times that it has opened.
#include "cocl/c_library.h"
#include "cocl/warp.h"
#include "translator/library/system/thread_geometry.h"

namespace cocl {
namespace {

constexpr uint32_t kOneRound = 1U << 16;
constexpr uint32_t kWholeWarp = ~0U;

// As in the hardware, a warp counts as 32 threads however many it has left. Gives the round in which it arrived.
DEVICE uint32_t arrive(uint32_t* barrier, uint32_t threads) {
  __nvvm_membar_cta();
  const int leader = __builtin_ctz(__ballot_sync(kWholeWarp, 1));
  uint32_t before = 0;
  if (threadRank() % kLanes == static_cast<uint32_t>(leader)) {
    before = __atomic_fetch_add(barrier, kLanes, __ATOMIC_RELAXED);
    if (before % kOneRound + kLanes == threads) __atomic_fetch_add(barrier, kOneRound - threads, __ATOMIC_RELAXED);
  }
  return __shfl_sync(kWholeWarp, before, leader) / kOneRound;
}

}  // namespace

EXPORT void __cocl_named_barriers_reset(uint32_t* barriers, uint32_t count) {
  for (uint32_t i = threadRank(); i < count; i += threadsInBlock()) barriers[i] = 0;
  __syncthreads();
}

EXPORT void __cocl_named_barrier_arrive(uint32_t* barrier, uint32_t threads) { arrive(barrier, threads); }

EXPORT void __cocl_named_barrier_sync(uint32_t* barrier, uint32_t threads) {
  const uint32_t round = arrive(barrier, threads);
  while (__atomic_load_n(barrier, __ATOMIC_RELAXED) / kOneRound == round) {
  }
  __nvvm_membar_cta();
}

}  // namespace cocl
