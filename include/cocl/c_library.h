// The part of the C library that device code has, apart from mathematics.
#pragma once

#include "function_kinds.h"

extern "C" {
__device__ int printf(const char* format, ...);
__device__ int vprintf(const char* format, const char* arguments);
__device__ void* malloc(__SIZE_TYPE__ bytes) __attribute__((malloc));
__device__ void* __nv_aligned_device_malloc(__SIZE_TYPE__ bytes, __SIZE_TYPE__ alignment) __attribute__((malloc));
__device__ void free(void* block);
__device__ void __cocl_assert_fail(const char* condition, const char* file, unsigned line,
                                   const char* function) asm("__assert_fail") __attribute__((noreturn));
}

// A template, since libcu++ declares the function itself for both sides, and that could not overload it.
template <int = 0>
__COCL_INLINE __device__ __attribute__((noreturn)) void __assert_fail(const char* condition, const char* file,
                                                                      unsigned line, const char* function) {
  __cocl_assert_fail(condition, file, line, function);
}

static __COCL_INLINE __device__ void* memcpy(void* to, const void* from, __SIZE_TYPE__ bytes) {
  return __builtin_memcpy(to, from, bytes);
}
static __COCL_INLINE __device__ void* memset(void* to, int value, __SIZE_TYPE__ bytes) {
  return __builtin_memset(to, value, bytes);
}

__COCL_PURE int abs(int x);
__COCL_PURE long labs(long x);
__COCL_PURE long long llabs(long long x);

__COCL_EFFECT long long clock64();
__COCL_EFFECT void __nanosleep(unsigned nanoseconds);
static __COCL_INLINE __device__ long clock() { return static_cast<long>(clock64()); }

// No profiler counts these.
__COCL_BUILTIN void __prof_trigger(int /*counter*/) {}

__COCL_BUILTIN __attribute__((noreturn)) void __trap() { __builtin_trap(); }
__COCL_BUILTIN __attribute__((noreturn)) void __brkpt() { __builtin_trap(); }
