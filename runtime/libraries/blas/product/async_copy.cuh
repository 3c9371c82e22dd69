// NVIDIA's copies from global to shared memory, which pass no register. Any other device makes them at once.
#pragma once

#include "runtime/libraries/blas/product/sources.cuh"

namespace cocl::blas {

BLAS_DEVICE unsigned sharedAddressOf(const void* shared) { return __cvta_generic_to_shared(shared); }

// Of one chunk. It writes zeros for one that is not held. If later steps read on along the same line of memory, the
// cache is asked for more of it.
template <bool kReadsOn>
BLAS_DEVICE void copyAsynchronously(void* to, const void* from, bool isHeld) {
  asm volatile("cp.async.cg.shared.global.L2::%3B [%0], [%1], 16, %2;" ::"r"(sharedAddressOf(to)), "l"(from),
               "r"(isHeld ? 16 : 0), "n"(kReadsOn ? 256 : 128)
               : "memory");
}

BLAS_DEVICE void commitCopies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits for all of the thread's groups of copies but the latest few.
template <int kPending>
BLAS_DEVICE void awaitCopies() {
  asm volatile("cp.async.wait_group %0;" ::"n"(kPending) : "memory");
}

}  // namespace cocl::blas
