// Barriers in shared memory at which threads arrive, and for which they wait later. They are PTX's mbarrier objects.
#ifndef _CUDA_AWBARRIER_PRIMITIVES_H_
#define _CUDA_AWBARRIER_PRIMITIVES_H_
#pragma GCC system_header

#ifdef __CUDACC__

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

namespace __cocl {
__COCL_INLINE __device__ uint32_t sharedAddress(const void* pointer) {
  return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}
}  // namespace __cocl

__COCL_INLINE __host__ __device__ constexpr uint32_t __mbarrier_maximum_count() { return (1 << 14) - 1; }

__COCL_INLINE __device__ void __mbarrier_init(__mbarrier_t* barrier, uint32_t expected) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" : : "r"(__cocl::sharedAddress(barrier)), "r"(expected) : "memory");
}

__COCL_INLINE __device__ void __mbarrier_inval(__mbarrier_t* barrier) {
  asm volatile("mbarrier.inval.shared.b64 [%0];" : : "r"(__cocl::sharedAddress(barrier)) : "memory");
}

#define __COCL_ARRIVE(name, instruction)                                                                   \
  __COCL_INLINE __device__ __mbarrier_token_t name(__mbarrier_t* barrier) {                                \
    __mbarrier_token_t token;                                                                              \
    asm volatile(instruction " %0, [%1];" : "=l"(token) : "r"(__cocl::sharedAddress(barrier)) : "memory"); \
    return token;                                                                                          \
  }
__COCL_ARRIVE(__mbarrier_arrive, "mbarrier.arrive.shared.b64")
__COCL_ARRIVE(__mbarrier_arrive_and_drop, "mbarrier.arrive_drop.shared.b64")
#undef __COCL_ARRIVE

// A `try` may give up before its time, and here does so at once.
#define __COCL_WAIT(suffix, instruction, Phase, operand)                                           \
  __COCL_INLINE __device__ bool __mbarrier_test_wait##suffix(__mbarrier_t* barrier, Phase phase) { \
    uint32_t ended;                                                                                \
    asm volatile("{ .reg .pred p; " instruction " p, [%1], %2; selp.b32 %0, 1, 0, p; }"            \
                 : "=r"(ended)                                                                     \
                 : "r"(__cocl::sharedAddress(barrier)), operand                                    \
                 : "memory");                                                                      \
    return ended != 0;                                                                             \
  }                                                                                                \
  __COCL_INLINE __device__ bool __mbarrier_try_wait##suffix(__mbarrier_t* barrier, Phase phase,    \
                                                            uint32_t /*nanoseconds*/) {            \
    return __mbarrier_test_wait##suffix(barrier, phase);                                           \
  }
__COCL_WAIT(, "mbarrier.test_wait.shared.b64", __mbarrier_token_t, "l"(phase))
__COCL_WAIT(_parity, "mbarrier.test_wait.parity.shared.b64", bool, "r"(uint32_t{phase}))
#undef __COCL_WAIT

__COCL_INLINE __device__ uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  uint32_t count;
  asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(count) : "l"(token));
  return count;
}

#endif
#endif
