// The class that CUDA 11.0 had for an arrive-wait barrier, before cuda::barrier.
#ifndef _CUDA_AWBARRIER_H_
#define _CUDA_AWBARRIER_H_
#pragma GCC system_header

#ifdef __CUDACC__

#include "cuda_awbarrier_primitives.h"

namespace nvcuda {
namespace experimental {

class awbarrier {
 public:
  class arrival_token {
   public:
    arrival_token() = default;
    __device__ uint32_t pending_count() const { return __mbarrier_token_pending_count(state_); }

   private:
    friend awbarrier;
    __device__ arrival_token(__mbarrier_token_t state) : state_(state) {}
    __mbarrier_token_t state_;
  };

  awbarrier() = default;
  awbarrier(const awbarrier&) = delete;
  awbarrier& operator=(const awbarrier&) = delete;

  static __host__ __device__ constexpr uint32_t max() { return __mbarrier_maximum_count(); }

  __device__ arrival_token arrive() { return __mbarrier_arrive(&state_); }
  __device__ arrival_token arrive_and_drop() { return __mbarrier_arrive_and_drop(&state_); }
  __device__ void arrive_and_wait() { wait(arrive()); }
  __device__ void wait(arrival_token token) {
    while (!try_wait(token, 0)) {
    }
  }
  __device__ bool try_wait(arrival_token token, uint32_t nanoseconds) {
    return __mbarrier_try_wait(&state_, token.state_, nanoseconds);
  }
  __device__ bool try_wait_parity(bool phase, uint32_t nanoseconds) {
    return __mbarrier_try_wait_parity(&state_, phase, nanoseconds);
  }
  __device__ bool timed_wait(arrival_token token, uint32_t cycles) { return try_wait(token, cycles); }
  __device__ bool timed_wait_parity(bool phase, uint32_t cycles) { return try_wait_parity(phase, cycles); }

 private:
  friend __device__ void init(awbarrier* barrier, uint32_t expected);
  friend __device__ void inval(awbarrier* barrier);
  __mbarrier_t state_;
};

inline __device__ void init(awbarrier* barrier, uint32_t expected) { __mbarrier_init(&barrier->state_, expected); }
inline __device__ void inval(awbarrier* barrier) { __mbarrier_inval(&barrier->state_); }

}  // namespace experimental
}  // namespace nvcuda

#endif
#endif
