// The functions of NVIDIA's libdevice that the library has under no other name, since CUDA's headers define them
// inline. adapt-calls finds the others by their names.
#include "cocl/float_intrinsics.h"
#include "cocl/integer_intrinsics.h"
#include "translator/library/primitives.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define FORWARD(Result, name, parameters, arguments) \
  EXPORT Result __nv_##name parameters { return __##name arguments; }
#define UNARY(Result, name, T) FORWARD(Result, name, (T x), (x))
#define BINARY(Result, name, T) FORWARD(Result, name, (T x, T y), (x, y))
#define EXTREMES(prefix, T)                                       \
  EXPORT T __nv_##prefix##min(T x, T y) { return x < y ? x : y; } \
  EXPORT T __nv_##prefix##max(T x, T y) { return x < y ? y : x; }
#define CLASSES(suffix, T)                                                       \
  EXPORT int __nv_isinf##suffix(T x) { return __builtin_isinf(x) != 0 ? 1 : 0; } \
  EXPORT int __nv_isnan##suffix(T x) { return __builtin_isnan(x) != 0 ? 1 : 0; } \
  EXPORT int __nv_signbit##suffix(T x) { return __builtin_signbit(x) != 0 ? 1 : 0; }
// NOLINTEND(bugprone-macro-parentheses)

UNARY(unsigned, brev, unsigned)
UNARY(unsigned long long, brevll, unsigned long long)
UNARY(int, clz, int)
UNARY(int, clzll, long long)
UNARY(int, ffs, int)
UNARY(int, ffsll, long long)
UNARY(int, popc, unsigned)
UNARY(int, popcll, unsigned long long)
BINARY(int, hadd, int)
BINARY(int, rhadd, int)
BINARY(unsigned, uhadd, unsigned)
BINARY(unsigned, urhadd, unsigned)
FORWARD(unsigned, sad, (int x, int y, unsigned z), (x, y, z))
FORWARD(unsigned, usad, (unsigned x, unsigned y, unsigned z), (x, y, z))
EXTREMES(, int)
EXTREMES(u, unsigned)
EXTREMES(ll, long long)
EXTREMES(ull, unsigned long long)

UNARY(int, float_as_int, float)
UNARY(unsigned, float_as_uint, float)
UNARY(float, int_as_float, int)
UNARY(float, uint_as_float, unsigned)
UNARY(long long, double_as_longlong, double)
UNARY(double, longlong_as_double, long long)
UNARY(int, double2hiint, double)
UNARY(int, double2loint, double)
BINARY(double, hiloint2double, int)
UNARY(double, int2double_rn, int)
UNARY(double, uint2double_rn, unsigned)

CLASSES(f, float)
CLASSES(d, double)
EXPORT int __nv_finitef(float x) { return __builtin_isfinite(x) != 0 ? 1 : 0; }
EXPORT int __nv_isfinited(double x) { return __builtin_isfinite(x) != 0 ? 1 : 0; }

EXPORT unsigned short __cocl_half_narrow(float x);
EXPORT float __cocl_half_widen(unsigned short x);
EXPORT unsigned short __nv_float2half_rn(float x) { return __cocl_half_narrow(x); }
EXPORT float __nv_half2float(unsigned short x) { return __cocl_half_widen(x); }

EXPORT float __nv_sqrtf(float x) { return sqrtf(x); }
EXPORT double __nv_sqrt(double x) { return sqrt(x); }
EXPORT void __nv_fast_sincosf(float x, float* sine, float* cosine) { __sincosf(x, sine, cosine); }

// A first guess, from the high word alone.
EXPORT double __nv_rcp64h(double x) {
  return __hiloint2double(__double2hiint(1 / __hiloint2double(__double2hiint(x), 0)), 0);
}

EXPORT double __nv_powi(double x, int exponent) { return pow(x, static_cast<double>(exponent)); }

// A float cannot hold every exponent, and products keep small powers exact.
EXPORT float __nv_powif(float x, int exponent) {
  float power = 1;
  for (unsigned rest = exponent < 0 ? 0U - exponent : exponent; rest != 0; rest /= 2, x *= x) {
    if (rest % 2 != 0) power *= x;
  }
  return exponent < 0 ? 1 / power : power;
}
