// __syncthreads and its forms that count. A barrier of all threads is the same whatever its number.
#include "translator/library/system/thread_geometry.h"

namespace cocl {

DEVICE void barrier(uint32_t number) LLVM_INTRINSIC("nvvm.barrier.cta.sync.aligned.all");
DEVICE void barrier(uint32_t /*number*/) { __cocl_sync(SyncOperation::Barrier, 0, 0, 0); }

// The threads of a warp may reach this one at different places.
DEVICE void unalignedBarrier(uint32_t number) LLVM_INTRINSIC("nvvm.barrier.cta.sync.all");
DEVICE void unalignedBarrier(uint32_t number) { barrier(number); }

DEVICE uint32_t barrierCount(uint32_t number, bool counted) LLVM_INTRINSIC("nvvm.barrier.cta.red.popc.aligned.all");
DEVICE uint32_t barrierCount(uint32_t /*number*/, bool counted) {
  return __cocl_sync(SyncOperation::BarrierCount, 0, counted ? 1 : 0, 0);
}

DEVICE bool barrierAnd(uint32_t number, bool holds) LLVM_INTRINSIC("nvvm.barrier.cta.red.and.aligned.all");
DEVICE bool barrierAnd(uint32_t number, bool holds) { return barrierCount(number, !holds) == 0; }

DEVICE bool barrierOr(uint32_t number, bool holds) LLVM_INTRINSIC("nvvm.barrier.cta.red.or.aligned.all");
DEVICE bool barrierOr(uint32_t number, bool holds) { return barrierCount(number, holds) != 0; }

}  // namespace cocl
