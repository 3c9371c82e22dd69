// The error function, its relatives and their inverses.
#pragma once

#include "translator/library/math/exponential.h"

namespace cocl::math {

// erfcx(x) for x >= 0, after Shepherd and Laframboise: one polynomial serves once the half-line is mapped to [-1, 1].
template <class T>
DEVICE Pair<T> scaledTail(T x) {
  const T q = (exactSum<T>(x, -3) / exactSum<T>(x, 3)).high;
  return orderedSum<T>(1, erfcxTail(q)) / exactSum<T>(1, 2 * x);
}

// The same, given estimates of 1 / (x + 3) and 1 / (2 x + 1). Each quotient is corrected by its remainder.
template <class T>
DEVICE __attribute__((always_inline)) T scaledTail(T x, T overSum, T overOdd) {
  const T estimatedQ = (x - 3) * overSum;
  const T excess = erfcxTail(fma(fma(estimatedQ, -x, fma(estimatedQ + 1, -3, x)), overSum, estimatedQ));
  const T estimate = fma(excess, overOdd, overOdd);
  return fma(fma(estimate, -2 * x, 1 - estimate) + excess, overOdd, estimate);
}

// Beyond this erfc is zero.
template <class T>
inline constexpr T kErfcLimit = sizeof(T) == 4 ? 11 : 28;

// erfc(x) for x >= 0. One reciprocal serves both quotients.
template <class T>
DEVICE T upperTail(T x) {
  x = clamp(x, kErfcLimit<T>);
  const T reciprocal = 1 / ((x + 3) * fma(x, 2, 1));
  const T scaled = scaledTail(x, reciprocal * fma(x, 2, 1), reciprocal * (x + 3));

  constexpr Pair<T> kLn2 = Constants<T>::kLn2;
  const Whole<T> n = nearestWhole(x * x, -Constants<T>::kLog2E.high);
  const T high = n.value * kLn2.high;
  const T r = fma(n.value, -kLn2.low, fma(-x, x, -high) - fma(n.value, kLn2.high, -high));
  return scale(fma(scaled, fma(r * r, expTail(r), r), scaled), n.low);
}

template <class T>
DEVICE T erf(T x) {
  return fabs(x) < 1 ? fma(x, erfTail(x * x), x) : copysign(1 - upperTail(fabs(x)), x);
}

template <class T>
DEVICE T erfc(T x) {
  const T tail = upperTail(fabs(x));
  return x < 0 ? 2 - tail : tail;
}

template <class T>
DEVICE T erfcx(T x) {
  if (x > powerOfTwo<T>(kDigits<T>)) return 1 / (2 * Constants<T>::kHalfRootPi.high) / x;
  if (x < -30) return kInfinity<T>;
  const T tail = scaledTail(fabs(x)).high;
  return x < 0 ? fma(exponential(exactProduct(x, x)).value(), 2, -tail) : tail;
}

// erfc(-x / sqrt(2)) / 2. Far out, the rounding of the argument matters, and the slope there makes up for it.
template <class T, class Erfc>
DEVICE T normalDistribution(T x, Erfc complement) {
  const Pair<T> argument = Constants<T>::kRootHalf * clamp<T>(-x, 40);
  const T tail = complement(argument.high);
  return (argument.high > 1 ? fma(-2 * argument.high * argument.low, tail, tail) : tail) / 2;
}

// erfinv(y) from y and 1 - y^2 > 0, after Giles: as a function of w = -log(1 - y^2), erfinv(y) / y is smooth.
template <class T>
DEVICE T inverseErf(Pair<T> y, Pair<T> complement) {
  const T w = -log(complement.high) - complement.low / complement.high;
  if (w < 4) {
    constexpr Pair<T> kSlope = Constants<T>::kHalfRootPi;
    const T rest = fma(w, erfinvNear(w - 2), kSlope.low);
    return fma(y.high, kSlope.high, fma(y.high, rest, y.low * kSlope.high));
  }
  const Pair<T> root = sqrt(Pair<T>{w});
  const T rest = w < 25 ? erfinvMiddle(root.high - static_cast<T>(3.5)) : root.high * erfinvFar(log(w) - 4);
  return ((root + rest) * y).high;
}

template <class T>
DEVICE T erfinv(T y) {
  if (!(fabs(y) < 1)) return fabs(y) == 1 ? y * kInfinity<T> : kNan<T>;
  return copysign(inverseErf<T>({y}, -exactProduct(y, y) + 1), y);
}

template <class T>
DEVICE T erfcinv(T z) {
  if (!(z > 0 && z < 2)) return z == 0 || z == 2 ? (1 - z) * kInfinity<T> : kNan<T>;
  return inverseErf(exactSum<T>(1, -z), orderedSum<T>(2, -z) * z);
}

template <class T>
DEVICE T normcdfinv(T p) {
  constexpr Pair<T> kFactor = scaledBy(Constants<T>::kRootHalf, -2);
  const T x = erfcinv(2 * p);
  return isFinite(x) ? fma(x, kFactor.high, x * kFactor.low) + 0 : -x;
}

}  // namespace cocl::math
