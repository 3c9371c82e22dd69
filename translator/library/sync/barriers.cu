// __syncthreads, and its variants that count or combine a predicate. A barrier that all threads take part in needs no
// number, so that is ignored.
#include "translator/library/primitives.h"

namespace cocl {

DEVICE void barrier(uint32_t number) LLVM_INTRINSIC("nvvm.barrier.cta.sync.aligned.all");
DEVICE void barrier(uint32_t /*number*/) { __cocl_sync(SyncOperation::Barrier, 0, 0, 0); }

// The lanes of a warp may arrive at this barrier through different instructions.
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
