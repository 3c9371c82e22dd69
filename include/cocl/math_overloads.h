// The C++ overloads of the math functions that libstdc++ lacks, or has only for the host.
#pragma once

#include <math.h>

#include "host_math.h"
#include "math_declarations.h"

namespace std {
static __COCL_INLINE __device__ long abs(long x) { return ::labs(x); }
static __COCL_INLINE __device__ long long abs(long long x) { return ::llabs(x); }
static __COCL_INLINE __device__ float frexp(float x, int* exponent) { return ::frexpf(x, exponent); }
static __COCL_INLINE __device__ float modf(float x, float* integral) { return ::modff(x, integral); }
static __COCL_INLINE __device__ float remquo(float x, float y, int* quotient) { return ::remquof(x, y, quotient); }
#if __cplusplus >= 201703L
static __COCL_INLINE __device__ float hypot(float x, float y, float z) { return ::norm3df(x, y, z); }
static __COCL_INLINE __device__ double hypot(double x, double y, double z) { return ::norm3d(x, y, z); }
#endif
}  // namespace std

using std::abs;
using std::frexp;
using std::modf;
using std::remquo;

#define __COCL_OVERLOAD(name) \
  __COCL_DEFAULT __host__ __device__ float name(float x) { return name##f(x); }
__COCL_EXTRA_MATH(__COCL_OVERLOAD)
__COCL_OVERLOAD(exp10)
__COCL_OVERLOAD(j0)
__COCL_OVERLOAD(j1)
__COCL_OVERLOAD(y0)
__COCL_OVERLOAD(y1)
#undef __COCL_OVERLOAD
__COCL_DEFAULT __host__ __device__ float jn(int order, float x) { return jnf(order, x); }
__COCL_DEFAULT __host__ __device__ float yn(int order, float x) { return ynf(order, x); }
__COCL_DEFAULT __host__ __device__ void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__COCL_DEFAULT __host__ __device__ void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
__COCL_BUILTIN float cyl_bessel_i0(float x) { return cyl_bessel_i0f(x); }
__COCL_BUILTIN float cyl_bessel_i1(float x) { return cyl_bessel_i1f(x); }

#define __COCL_CLASSIFIERS(T, f)                                                         \
  static __COCL_INLINE __device__ int __finite##f(T x) { return __builtin_isfinite(x); } \
  static __COCL_INLINE __device__ int __isinf##f(T x) { return __builtin_isinf(x); }     \
  static __COCL_INLINE __device__ int __isnan##f(T x) { return __builtin_isnan(x); }     \
  static __COCL_INLINE __device__ int __signbit##f(T x) { return __builtin_signbit(x); }
__COCL_CLASSIFIERS(float, f)
__COCL_CLASSIFIERS(double, )
#undef __COCL_CLASSIFIERS

// Mixed arguments are converted as C++ converts the operands of `<`.
#define __COCL_MIN_MAX(minimum, maximum, Result, Left, Right)                         \
  __COCL_DEFAULT __host__ __device__ Result minimum(Left a, Right b) {                \
    return __builtin_elementwise_min(static_cast<Result>(a), static_cast<Result>(b)); \
  }                                                                                   \
  __COCL_DEFAULT __host__ __device__ Result maximum(Left a, Right b) {                \
    return __builtin_elementwise_max(static_cast<Result>(a), static_cast<Result>(b)); \
  }
#define __COCL_MIN_MAX_FAMILY(Lesser, Greater)        \
  __COCL_MIN_MAX(min, max, Lesser, Lesser, Lesser)    \
  __COCL_MIN_MAX(min, max, Greater, Greater, Greater) \
  __COCL_MIN_MAX(min, max, Greater, Lesser, Greater)  \
  __COCL_MIN_MAX(min, max, Greater, Greater, Lesser)
__COCL_MIN_MAX_FAMILY(int, unsigned)
__COCL_MIN_MAX_FAMILY(long, unsigned long)
__COCL_MIN_MAX_FAMILY(long long, unsigned long long)
__COCL_MIN_MAX_FAMILY(float, double)
__COCL_MIN_MAX(umin, umax, unsigned, unsigned, unsigned)
__COCL_MIN_MAX(llmin, llmax, long long, long long, long long)
__COCL_MIN_MAX(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
#undef __COCL_MIN_MAX_FAMILY
#undef __COCL_MIN_MAX
