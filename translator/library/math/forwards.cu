// The math functions that are LLVM's intrinsics under another name, so that the optimiser knows them.
#include "cocl/math_declarations.h"
#include "translator/library/primitives.h"

#define FORWARD(name)                                              \
  EXPORT float name##f(float x) { return __builtin_##name##f(x); } \
  EXPORT double name(double x) { return __builtin_##name(x); }
__COCL_EXACT_MATH(FORWARD)
__COCL_HASTENED_MATH(FORWARD)
__COCL_INTRINSIC_MATH(FORWARD)

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define FORWARD_OTHERS(T, f)                                                                   \
  EXPORT T atan2##f(T y, T x) { return __builtin_atan2##f(y, x); }                             \
  EXPORT T copysign##f(T magnitude, T sign) { return __builtin_copysign##f(magnitude, sign); } \
  EXPORT T fma##f(T x, T y, T z) { return __builtin_fma##f(x, y, z); }                         \
  EXPORT T fmax##f(T x, T y) { return __builtin_fmax##f(x, y); }                               \
  EXPORT T fmin##f(T x, T y) { return __builtin_fmin##f(x, y); }                               \
  EXPORT T frexp##f(T x, int* exponent) { return __builtin_frexp##f(x, exponent); }            \
  EXPORT T ldexp##f(T x, int exponent) { return __builtin_ldexp##f(x, exponent); }             \
  EXPORT long long llrint##f(T x) { return __builtin_llrint##f(x); }                           \
  EXPORT long long llround##f(T x) { return __builtin_llround##f(x); }                         \
  EXPORT long lrint##f(T x) { return __builtin_lrint##f(x); }                                  \
  EXPORT long lround##f(T x) { return __builtin_lround##f(x); }                                \
  EXPORT T modf##f(T x, T* integral) { return __builtin_modf##f(x, integral); }                \
  EXPORT T pow##f(T x, T y) { return __builtin_pow##f(x, y); }                                 \
  EXPORT T scalbn##f(T x, int exponent) { return __builtin_ldexp##f(x, exponent); }            \
  EXPORT void sincos##f(T x, T* sine, T* cosine) { __builtin_sincos##f(x, sine, cosine); }
// NOLINTEND(bugprone-macro-parentheses)
FORWARD_OTHERS(float, f)
FORWARD_OTHERS(double, )
