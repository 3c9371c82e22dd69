// Barriers for the block and for the grid, where the hardware does not wait for threads that have ended.
#include "translator/library/system/thread_geometry.h"

extern "C" {
extern DEVICE cocl::kernel_abi::GridState __cocl_grid_state[];
}

namespace cocl {

DEVICE void barrier(uint32_t number) LLVM_INTRINSIC("nvvm.barrier.cta.sync.aligned.all");
DEVICE void barrier(uint32_t /*number*/) { workGroupBarrier(); }

// The lanes of a warp may arrive at this barrier through different instructions.
DEVICE void unalignedBarrier(uint32_t number) LLVM_INTRINSIC("nvvm.barrier.cta.sync.all");
DEVICE void unalignedBarrier(uint32_t number) { asm volatile("barrier.sync %0;" : : "r"(number) : "memory"); }

DEVICE uint32_t barrierCount(uint32_t number, bool counted) LLVM_INTRINSIC("nvvm.barrier.cta.red.popc.aligned.all");
DEVICE uint32_t barrierCount(uint32_t /*number*/, bool counted) {
  uint32_t count = 0;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
               : "=r"(count)
               : "r"(counted ? 1 : 0)
               : "memory");
  return count;
}

// Named barriers are in hardware, and need no setting up.
EXPORT void __cocl_named_barriers_reset(uint32_t* /*barriers*/, uint32_t /*count*/) {}

// For a grid whose blocks all run at once. Their arrivals add up to 2^31, so the counter's top bit flips when the last
// block arrives.
EXPORT void __cocl_grid_sync() {
  constexpr uint32_t kTopBit = 1U << 31;
  workGroupBarrier();
  if (threadRank() == 0) {
    const uint32_t others = (groupCount(0) * groupCount(1) * groupCount(2)) - 1;
    uint32_t* arrivals = &__cocl_grid_state->arrivals;
    __nvvm_membar_gl();
    const uint32_t before = __atomic_fetch_add(arrivals, blockRank() == 0 ? kTopBit - others : 1, __ATOMIC_RELAXED);
    while (((__atomic_load_n(arrivals, __ATOMIC_RELAXED) ^ before) & kTopBit) == 0) {
    }
    __nvvm_membar_gl();
  }
  workGroupBarrier();
}

}  // namespace cocl
