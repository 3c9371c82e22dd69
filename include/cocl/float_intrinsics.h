// Floating-point intrinsics: rough functions, arithmetic and conversions with a stated rounding, and casts.
#pragma once

#include "../device_types.h"
#include "math_declarations.h"

// --use_fast_math also flushes subnormals, which spares NVIDIA's instructions a scaling step.
#define __COCL_DECLARE(name) __COCL_PURE float __##name##f(float x) __COCL_HASTENED(name);
__COCL_HASTENED_MATH(__COCL_DECLARE)
#undef __COCL_DECLARE
__COCL_PURE float __powf(float x, float y) __COCL_HASTENED(pow);
__COCL_PURE float __fdividef(float x, float y) __COCL_HASTENED(fdivide);
__COCL_PURE float __saturatef(float x);
__COCL_PURE float __frsqrt_rn(float x);

__COCL_BUILTIN void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}

__COCL_BUILTIN float fdividef(float x, float y) {
#ifdef __USE_FAST_MATH__
  return __fdividef(x, y);
#else
  return x / y;
#endif
}
__COCL_BUILTIN double fdivide(double x, double y) { return x / y; }

// F(suffix) for: to nearest even, towards zero, up and down.
#define __COCL_ROUNDINGS(F) F(rn) F(rz) F(ru) F(rd)

#define __COCL_ARITHMETIC(T, prefix, mode)    \
  __COCL_PURE T prefix##add_##mode(T x, T y); \
  __COCL_PURE T prefix##sub_##mode(T x, T y); \
  __COCL_PURE T prefix##mul_##mode(T x, T y); \
  __COCL_PURE T prefix##div_##mode(T x, T y); \
  __COCL_PURE T prefix##rcp_##mode(T x);      \
  __COCL_PURE T prefix##sqrt_##mode(T x);
#define __COCL_CONVERSIONS(T, mode)                       \
  __COCL_PURE int __##T##2int_##mode(T x);                \
  __COCL_PURE unsigned __##T##2uint_##mode(T x);          \
  __COCL_PURE long long __##T##2ll_##mode(T x);           \
  __COCL_PURE unsigned long long __##T##2ull_##mode(T x); \
  __COCL_PURE T __ll2##T##_##mode(long long x);           \
  __COCL_PURE T __ull2##T##_##mode(unsigned long long x);
#define __COCL_DECLARE(mode)                                       \
  __COCL_ARITHMETIC(float, __f, mode)                              \
  __COCL_ARITHMETIC(double, __d, mode)                             \
  __COCL_CONVERSIONS(float, mode)                                  \
  __COCL_CONVERSIONS(double, mode)                                 \
  __COCL_PURE float __fmaf_##mode(float x, float y, float z);      \
  __COCL_PURE float __fmaf_ieee_##mode(float x, float y, float z); \
  __COCL_PURE double __fma_##mode(double x, double y, double z);   \
  __COCL_PURE float __double2float_##mode(double x);               \
  __COCL_PURE float __int2float_##mode(int x);                     \
  __COCL_PURE float __uint2float_##mode(unsigned x);
__COCL_ROUNDINGS(__COCL_DECLARE)
#undef __COCL_DECLARE
#undef __COCL_CONVERSIONS
#undef __COCL_ARITHMETIC

__COCL_BUILTIN double __int2double_rn(int x) { return x; }
__COCL_BUILTIN double __uint2double_rn(unsigned x) { return x; }

// The older names, which take the rounding as an argument.
#define __COCL_WITH_MODE(Result, name, arguments, ...)          \
  __COCL_BUILTIN Result name(__VA_ARGS__) {                     \
    return mode == cudaRoundNearest  ? __##name##_rn arguments  \
           : mode == cudaRoundZero   ? __##name##_rz arguments  \
           : mode == cudaRoundPosInf ? __##name##_ru arguments  \
                                     : __##name##_rd arguments; \
  }
__COCL_WITH_MODE(double, dadd, (x, y), double x, double y, cudaRoundMode mode = cudaRoundNearest)
__COCL_WITH_MODE(double, dsub, (x, y), double x, double y, cudaRoundMode mode = cudaRoundNearest)
__COCL_WITH_MODE(double, dmul, (x, y), double x, double y, cudaRoundMode mode = cudaRoundNearest)
__COCL_WITH_MODE(double, fma, (x, y, z), double x, double y, double z, cudaRoundMode mode)
__COCL_WITH_MODE(int, double2int, (x), double x, cudaRoundMode mode = cudaRoundZero)
__COCL_WITH_MODE(unsigned, double2uint, (x), double x, cudaRoundMode mode = cudaRoundZero)
__COCL_WITH_MODE(long long, double2ll, (x), double x, cudaRoundMode mode = cudaRoundZero)
__COCL_WITH_MODE(unsigned long long, double2ull, (x), double x, cudaRoundMode mode = cudaRoundZero)
__COCL_WITH_MODE(double, ll2double, (x), long long x, cudaRoundMode mode = cudaRoundNearest)
__COCL_WITH_MODE(double, ull2double, (x), unsigned long long x, cudaRoundMode mode = cudaRoundNearest)
#undef __COCL_WITH_MODE
__COCL_BUILTIN double int2double(int x, cudaRoundMode = cudaRoundNearest) { return x; }
__COCL_BUILTIN double uint2double(unsigned x, cudaRoundMode = cudaRoundNearest) { return x; }
__COCL_BUILTIN double float2double(float x, cudaRoundMode = cudaRoundNearest) { return x; }

__COCL_BUILTIN int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
__COCL_BUILTIN unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
__COCL_BUILTIN float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
__COCL_BUILTIN float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
__COCL_BUILTIN long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
__COCL_BUILTIN double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
__COCL_BUILTIN int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
__COCL_BUILTIN int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
__COCL_BUILTIN double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}
