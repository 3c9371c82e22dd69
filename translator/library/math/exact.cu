// The math functions that take numbers apart, and whose results are exact.
#include "cocl/math_declarations.h"
#include "translator/library/math/real.h"

namespace cocl::math {

template <class T>
struct Parts {
  T fraction;
  T integral;
};

template <class T>
DEVICE Parts<T> modf(T x) {
  const T integral = __builtin_elementwise_trunc(x);
  return {copysign(x == integral ? 0 : x - integral, x), integral};
}

template <class T>
DEVICE Scaled<T> frexp(T x) {
  if (!isFinitePositive(fabs(x))) return {x, 0};
  const Scaled<T> size = decompose<T>(fabs(x), 0.5);
  return {copysign(size.fraction, x), size.exponent};
}

// Only the last multiplication can round.
template <class T>
DEVICE T ldexp(T x, int exponent) {
  constexpr int kLimit = 2 * kBias<T> - 4;
  const Scaled<T> parts = frexp(x);
  const int64_t total = int64_t{parts.exponent} + exponent;
  return scale(parts.fraction, total > kLimit ? kLimit : (total < -kLimit ? -kLimit : static_cast<int>(total)));
}

template <class T>
DEVICE int ilogb(T x) {
  if (x == 0 || isNan(x)) return INT32_MIN;
  return isFinite(x) ? frexp(x).exponent - 1 : INT32_MAX;
}

template <class T>
DEVICE T logb(T x) {
  if (x == 0) return -kInfinity<T>;
  return isFinite(x) ? static_cast<T>(ilogb(x)) : fabs(x);
}

template <class T>
DEVICE T nextafter(T from, T towards) {
  if (isNan(from) || isNan(towards)) return from + towards;
  if (from == towards) return towards;
  if (from == 0) return copysign(fromBits<T>(1), towards);
  return fromBits<T>((from < towards) == (from > 0) ? bitsOf(from) + 1 : bitsOf(from) - 1);
}

// The remainder modulo 8 y keeps the quotient's low three bits, and each subtraction from it is exact.
template <class T>
DEVICE T remquo(T x, T y, int* quotient) {
  const T divisor = fabs(y);
  T rest = y == 0 ? kNan<T> : __builtin_elementwise_fmod(fabs(x), 8 * divisor);
  int count = 0;
  for (int part = 4; part > 0; part /= 2) {
    if (rest >= part * divisor) {
      rest -= part * divisor;
      count += part;
    }
  }
  if (2 * rest > divisor || (2 * rest == divisor && count % 2 == 1)) {
    rest -= divisor;
    ++count;
  }
  *quotient = signBit(x) == signBit(y) ? count % 8 : -(count % 8);
  return signBit(x) ? -rest : rest;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE(T, f, tag)                                                                                    \
  DEVICE Parts<T> modfIntrinsic(T x) LLVM_INTRINSIC("modf." #tag);                                           \
  DEVICE Parts<T> modfIntrinsic(T x) { return modf(x); }                                                     \
  DEVICE Scaled<T> frexpIntrinsic(T x) LLVM_INTRINSIC("frexp." #tag ".i32");                                 \
  DEVICE Scaled<T> frexpIntrinsic(T x) { return frexp(x); }                                                  \
  DEVICE T ldexpIntrinsic(T x, int exponent) LLVM_INTRINSIC("ldexp." #tag ".i32");                           \
  DEVICE T ldexpIntrinsic(T x, int exponent) { return ldexp(x, exponent); }                                  \
  EXPORT T scalbln##f(T x, long exponent) {                                                                  \
    return math::ldexp(x, exponent > INT32_MAX ? INT32_MAX : (exponent < INT32_MIN ? INT32_MIN : exponent)); \
  }                                                                                                          \
  EXPORT int ilogb##f(T x) { return math::ilogb<T>(x); }                                                     \
  EXPORT T logb##f(T x) { return math::logb<T>(x); }                                                         \
  EXPORT T nextafter##f(T from, T towards) { return math::nextafter<T>(from, towards); }                     \
  EXPORT T fdim##f(T x, T y) { return x <= y ? 0 : x - y; }                                                  \
  EXPORT T nan##f(const char*) { return kNan<T>; }                                                           \
  EXPORT T remquo##f(T x, T y, int* quotient) { return math::remquo<T>(x, y, quotient); }                    \
  EXPORT T remainder##f(T x, T y) {                                                                          \
    int quotient = 0;                                                                                        \
    return math::remquo<T>(x, y, &quotient);                                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE(float, f, f32)
DEFINE(double, , f64)

}  // namespace cocl::math
