// The math functions under their C names. libstdc++'s overloads are constexpr, and so device functions too: they reach
// the same code through LLVM's intrinsics.
#pragma once

#include "function_kinds.h"

// F(name) for functions of one argument that are exact, ...
#define __COCL_EXACT_MATH(F) F(ceil) F(fabs) F(floor) F(nearbyint) F(rint) F(round) F(trunc)
// ... that have a rough form under --use_fast_math, ...
#define __COCL_HASTENED_MATH(F) F(cos) F(exp) F(exp10) F(log) F(log10) F(log2) F(sin) F(tan) F(tanh)
// ... that LLVM knows besides, ...
#define __COCL_INTRINSIC_MATH(F) F(acos) F(asin) F(atan) F(cosh) F(exp2) F(sinh)
// ... that only C++ has besides, ...
#define __COCL_STANDARD_MATH(F) F(acosh) F(asinh) F(atanh) F(cbrt) F(erf) F(erfc) F(expm1) F(lgamma) F(log1p) F(tgamma)
// ... that CUDA adds for host and device, ...
#define __COCL_EXTRA_MATH(F) F(cospi) F(erfcinv) F(erfcx) F(erfinv) F(normcdf) F(normcdfinv) F(rcbrt) F(rsqrt) F(sinpi)
// ... and Bessel's.
#define __COCL_BESSEL_MATH(F) F(cyl_bessel_i0) F(cyl_bessel_i1) F(j0) F(j1) F(y0) F(y1)

#ifdef __USE_FAST_MATH__
#define __COCL_HASTENED(name) __asm__("__cocl_fast_" #name "f")
#else
#define __COCL_HASTENED(name)
#endif

#define __COCL_DECLARE(name)          \
  __COCL_PURE float name##f(float x); \
  __COCL_PURE double name(double x);
#define __COCL_DECLARE_HASTENED(name)                       \
  __COCL_PURE float name##f(float x) __COCL_HASTENED(name); \
  __COCL_PURE double name(double x);
__COCL_EXACT_MATH(__COCL_DECLARE)
__COCL_HASTENED_MATH(__COCL_DECLARE_HASTENED)
__COCL_INTRINSIC_MATH(__COCL_DECLARE)
__COCL_STANDARD_MATH(__COCL_DECLARE)
__COCL_EXTRA_MATH(__COCL_DECLARE)
__COCL_BESSEL_MATH(__COCL_DECLARE)
__COCL_DECLARE(logb)
#undef __COCL_DECLARE_HASTENED
#undef __COCL_DECLARE

#define __COCL_DECLARE(T, f)                          \
  __COCL_PURE T atan2##f(T y, T x);                   \
  __COCL_PURE T copysign##f(T magnitude, T sign);     \
  __COCL_PURE T fdim##f(T x, T y);                    \
  __COCL_PURE T fma##f(T x, T y, T z);                \
  __COCL_PURE T fmax##f(T x, T y);                    \
  __COCL_PURE T fmin##f(T x, T y);                    \
  __COCL_PURE T fmod##f(T x, T y);                    \
  __COCL_PURE T hypot##f(T x, T y);                   \
  __COCL_PURE int ilogb##f(T x);                      \
  __COCL_PURE T jn##f(int order, T x);                \
  __COCL_PURE T ldexp##f(T x, int exponent);          \
  __COCL_PURE long long llrint##f(T x);               \
  __COCL_PURE long long llround##f(T x);              \
  __COCL_PURE long lrint##f(T x);                     \
  __COCL_PURE long lround##f(T x);                    \
  __COCL_PURE T nan##f(const char* tag);              \
  __COCL_PURE T nextafter##f(T from, T towards);      \
  __COCL_PURE T norm3d##f(T x, T y, T z);             \
  __COCL_PURE T norm4d##f(T x, T y, T z, T w);        \
  __COCL_PURE T remainder##f(T x, T y);               \
  __COCL_PURE T rhypot##f(T x, T y);                  \
  __COCL_PURE T rnorm3d##f(T x, T y, T z);            \
  __COCL_PURE T rnorm4d##f(T x, T y, T z, T w);       \
  __COCL_PURE T scalbln##f(T x, long exponent);       \
  __COCL_PURE T scalbn##f(T x, int exponent);         \
  __COCL_PURE T yn##f(int order, T x);                \
  __COCL_EFFECT T frexp##f(T x, int* exponent);       \
  __COCL_EFFECT T modf##f(T x, T* integral);          \
  __COCL_EFFECT T norm##f(int count, const T* x);     \
  __COCL_EFFECT T remquo##f(T x, T y, int* quotient); \
  __COCL_EFFECT T rnorm##f(int count, const T* x);    \
  __COCL_EFFECT void sincospi##f(T x, T* sine, T* cosine);
__COCL_DECLARE(float, f)
__COCL_DECLARE(double, )
#undef __COCL_DECLARE

// Inline, because -prec-sqrt=false relaxes only the program's own roots, and not the library's.
static __COCL_INLINE __device__ float sqrtf(float x) { return __builtin_sqrtf(x); }
static __COCL_INLINE __device__ double sqrt(double x) { return __builtin_sqrt(x); }

__COCL_PURE float powf(float x, float y) __COCL_HASTENED(pow);
__COCL_PURE double pow(double x, double y);
__COCL_EFFECT void sincos(double x, double* sine, double* cosine);

#ifndef __USE_FAST_MATH__
__COCL_EFFECT void sincosf(float x, float* sine, float* cosine);
#else
static __COCL_INLINE __device__ void sincosf(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}

// Declared first, these keep libstdc++'s overloads to the host.
namespace std {
#define __COCL_OVERLOAD(name) \
  static __COCL_INLINE __device__ float name(float x) { return ::name##f(x); }
__COCL_OVERLOAD(cos)
__COCL_OVERLOAD(exp)
__COCL_OVERLOAD(log)
__COCL_OVERLOAD(log10)
__COCL_OVERLOAD(log2)
__COCL_OVERLOAD(sin)
__COCL_OVERLOAD(tan)
__COCL_OVERLOAD(tanh)
#undef __COCL_OVERLOAD
static __COCL_INLINE __device__ float pow(float x, float y) { return ::powf(x, y); }
}  // namespace std
#endif
