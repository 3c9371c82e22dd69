// The host's side of the math functions that CUDA adds to C's. They are computed in long double, and give way to the C
// library's where it has them.
#pragma once

#include "math_declarations.h"

namespace __cocl {
namespace host {

constexpr long double kPi = 3.14159265358979323846264338327950288L;
constexpr long double kRootPi = 1.77245385090551602729816748334114518L;
constexpr long double kRootTwo = 1.41421356237309504880168872420969808L;

inline long double rsqrt(long double x) { return 1 / __builtin_sqrtl(x); }
inline long double rcbrt(long double x) { return 1 / __builtin_cbrtl(x); }

inline long double sinpi(long double x) {
  const long double whole = __builtin_rintl(x);
  if (x - whole == 0) return 0 * x;
  const long double sine = __builtin_sinl(kPi * (x - whole));
  return __builtin_fmodl(whole, 2) == 0 ? sine : -sine;
}

inline long double cospi(long double x) { return sinpi(0.5L - __builtin_fabsl(__builtin_remainderl(x, 2))); }

inline long double erfcx(long double x) {
  if (!(x > 20)) return __builtin_expl(x * x) * __builtin_erfcl(x);
  long double sum = 1;  // of the asymptotic series
  for (int odd = 25; odd > 0; odd -= 2) sum = 1 - odd * sum / (2 * x * x);
  return sum / (kRootPi * x);
}

// The inverse of erf on [-1/2, 1/2], by Newton's method.
inline long double centralErfinv(long double y) {
  long double x = y * kRootPi / 2;
  for (int step = 0; step < 5 && x != 0; ++step) x -= (__builtin_erfl(x) - y) * __builtin_expl(x * x) * kRootPi / 2;
  return x;
}

inline long double erfcinv(long double y) {
  if (y > 1.5L) return y > 2 ? __builtin_nanl("") : -erfcinv(2 - y);
  if (y >= 0.5L) return centralErfinv(1 - y);
  long double x = __builtin_sqrtl(-__builtin_logl(y));
  // Newton's method on log erfc, which is concave: it descends to the root.
  for (int step = 0; step < 7 && y > 0; ++step) x += __builtin_logl(__builtin_erfcl(x) / y) * erfcx(x) * kRootPi / 2;
  return x;
}

inline long double erfinv(long double y) {
  const long double size = __builtin_fabsl(y);
  return size <= 0.5L ? centralErfinv(y) : __builtin_copysignl(erfcinv(1 - size), y);
}

inline long double normcdf(long double x) { return __builtin_erfcl(-x / kRootTwo) / 2; }
inline long double normcdfinv(long double p) { return 0 - kRootTwo * erfcinv(2 * p); }

}  // namespace host
}  // namespace __cocl

#define __COCL_DEFINE(name)                                                                            \
  __COCL_DEFAULT __host__ float name##f(float x) { return static_cast<float>(__cocl::host::name(x)); } \
  __COCL_DEFAULT __host__ double name(double x) { return static_cast<double>(__cocl::host::name(x)); }
__COCL_EXTRA_MATH(__COCL_DEFINE)
#undef __COCL_DEFINE

__COCL_DEFAULT __host__ void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
__COCL_DEFAULT __host__ void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}
