// Copies to shared memory that CUDA may run asynchronously. Here they are done at once, so there is nothing to wait
// for.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_
#pragma GCC system_header

#ifdef __CUDACC__

#include "cuda_awbarrier_primitives.h"

// `bytes` is 4, 8 or 16, and the alignment of both addresses. The last `zeros` bytes are cleared instead of copied.
__COCL_INLINE __device__ void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  if (zeros != 0) {
    memcpy(to, from, bytes - zeros);
    memset(static_cast<char*>(to) + bytes - zeros, 0, zeros);
  } else if (bytes == 16) {
    memcpy(__builtin_assume_aligned(to, 16), __builtin_assume_aligned(from, 16), 16);
  } else {
    memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), bytes);
  }
}

__COCL_INLINE __device__ void __pipeline_commit() {}
__COCL_INLINE __device__ void __pipeline_wait_prior(size_t) {}
// It only holds the barrier's phase open until the copies are done, and is no arrival.
__COCL_INLINE __device__ void __pipeline_arrive_on(__mbarrier_t*) {}

#endif
#endif
