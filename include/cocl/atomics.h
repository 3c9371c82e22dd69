// Atomic operations and fences. CUDA's atomics order no other access.
#pragma once

#include "../vector_types.h"
#include "function_kinds.h"

#define __COCL_ATOMIC(name, T, operation) \
  __COCL_BUILTIN T name(T* address, T value) { return __atomic_fetch_##operation(address, value, __ATOMIC_RELAXED); }
#define __COCL_EXCHANGE(scope, T)                                 \
  __COCL_BUILTIN T atomicExch##scope(T* address, T value) {       \
    __atomic_exchange(address, &value, &value, __ATOMIC_RELAXED); \
    return value;                                                 \
  }
#define __COCL_COMPARE_AND_SWAP(scope, T)                                                              \
  __COCL_BUILTIN T atomicCAS##scope(T* address, T expected, T value) {                                 \
    __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return expected;                                                                                   \
  }
#define __COCL_BITWISE_AND_ORDER(scope, T) \
  __COCL_ATOMIC(atomicAnd##scope, T, and)  \
  __COCL_ATOMIC(atomicOr##scope, T, or)    \
  __COCL_ATOMIC(atomicXor##scope, T, xor)  \
  __COCL_ATOMIC(atomicMin##scope, T, min)  \
  __COCL_ATOMIC(atomicMax##scope, T, max)
#define __COCL_INTEGER_ATOMICS(scope, T)  \
  __COCL_ATOMIC(atomicAdd##scope, T, add) \
  __COCL_BITWISE_AND_ORDER(scope, T)      \
  __COCL_EXCHANGE(scope, T)               \
  __COCL_COMPARE_AND_SWAP(scope, T)
// A narrower scope is only a hint, and OpenCL 1.2 has no wider one than the device.
#define __COCL_ATOMICS(scope)                                                                                  \
  __COCL_INTEGER_ATOMICS(scope, int)                                                                           \
  __COCL_INTEGER_ATOMICS(scope, unsigned)                                                                      \
  __COCL_INTEGER_ATOMICS(scope, unsigned long long)                                                            \
  __COCL_BITWISE_AND_ORDER(scope, long long)                                                                   \
  __COCL_COMPARE_AND_SWAP(scope, unsigned short)                                                               \
  __COCL_EXCHANGE(scope, float)                                                                                \
  __COCL_ATOMIC(atomicAdd##scope, float, add)                                                                  \
  __COCL_ATOMIC(atomicAdd##scope, double, add)                                                                 \
  __COCL_ATOMIC(atomicSub##scope, int, sub)                                                                    \
  __COCL_ATOMIC(atomicSub##scope, unsigned, sub)                                                               \
  __COCL_BUILTIN unsigned atomicInc##scope(unsigned* address, unsigned limit) {                                \
    return __scoped_atomic_fetch_uinc(address, limit, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);                \
  }                                                                                                            \
  __COCL_BUILTIN unsigned atomicDec##scope(unsigned* address, unsigned limit) {                                \
    return __scoped_atomic_fetch_udec(address, limit, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);                \
  }                                                                                                            \
  __COCL_BUILTIN float2 atomicAdd##scope(float2* address, float2 value) {                                      \
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};                                 \
  }                                                                                                            \
  __COCL_BUILTIN float4 atomicAdd##scope(float4* address, float4 value) {                                      \
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y), atomicAdd(&address->z, value.z), \
            atomicAdd(&address->w, value.w)};                                                                  \
  }
__COCL_ATOMICS()
__COCL_ATOMICS(_block)
__COCL_ATOMICS(_system)
#undef __COCL_ATOMICS
#undef __COCL_INTEGER_ATOMICS
#undef __COCL_BITWISE_AND_ORDER
#undef __COCL_COMPARE_AND_SWAP
#undef __COCL_EXCHANGE
#undef __COCL_ATOMIC

__COCL_BUILTIN void __threadfence_block() { __nvvm_membar_cta(); }
__COCL_BUILTIN void __threadfence() { __nvvm_membar_gl(); }
__COCL_BUILTIN void __threadfence_system() { __nvvm_membar_sys(); }
