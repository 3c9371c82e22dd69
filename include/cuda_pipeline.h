// The class that CUDA 11.0 had for copies to shared memory, before cuda::pipeline. Its copies are done at once.
#ifndef _CUDA_PIPELINE_H_
#define _CUDA_PIPELINE_H_
#pragma GCC system_header

#ifdef __CUDACC__

#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

namespace nvcuda {
namespace experimental {

class pipeline {
 public:
  __device__ pipeline() {}
  pipeline(const pipeline&) = delete;
  pipeline& operator=(const pipeline&) = delete;

  __device__ size_t commit() { return batches_++; }
  __device__ void commit_and_wait() { commit(); }
  __device__ void wait(size_t /*batch*/) {}
  template <unsigned kPending>
  __device__ void wait_prior() {}
  template <class Barrier>
  __device__ void arrive_on(Barrier&) {}

 private:
  size_t batches_ = 0;
};

template <size_t kCount, class T>
__COCL_INLINE __device__ auto segment(T* first) -> T (*)[kCount] {
  return reinterpret_cast<T(*)[kCount]>(first);
}

template <class T>
__COCL_INLINE __device__ void memcpy_async(T& to, const T& from, pipeline&) {
  __builtin_memcpy(&to, &from, sizeof to);
}

// What the source does not fill is cleared.
template <class T, size_t kRoom, size_t kCount>
__COCL_INLINE __device__ void memcpy_async(T (*to)[kRoom], const T (*from)[kCount], pipeline&) {
  static_assert(kCount <= kRoom, "the source must fit the destination");
  __builtin_memcpy(to, from, sizeof *from);
  __builtin_memset(*to + kCount, 0, sizeof *to - sizeof *from);
}

}  // namespace experimental
}  // namespace nvcuda

#endif
#endif
