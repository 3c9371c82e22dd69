// Exponentials, logarithms and the hyperbolic functions.
#pragma once

#include "translator/library/math/coefficients.h"

namespace cocl::math {

// Beyond this an exponential has overflowed or vanished, and within it `scale` can apply its exponent.
template <class T>
inline constexpr T kExpLimit = kBias<T>;

// exp(x) = (1 + excess) * 2^exponent.
template <class T>
struct Exponential {
  Pair<T> excess;
  int exponent;

  [[nodiscard]] DEVICE Pair<T> fraction() const { return excess + 1; }
  [[nodiscard]] DEVICE T value() const { return scale(fraction().high, exponent); }
};

template <class T>
DEVICE Exponential<T> exponential(Pair<T> x) {
  constexpr Pair<T> kLn2 = Constants<T>::kLn2;
  if (fabs(x.high) > kExpLimit<T>) x = {copysign(kExpLimit<T>, x.high)};
  const Whole<T> n = nearestWhole(x.high, Constants<T>::kLog2E.high);
  const Pair<T> r = exactSum(fma(n.value, -kLn2.high, x.high), fma(n.value, -kLn2.low, x.low));
  return {orderedSum(r.high, fma(r.high * r.high, expTail(r.high), fma(r.low, r.high, r.low))), n.low};
}

// a * b, as an argument of `exponential`. Where it overflows, the plain product tells to which side.
template <class T>
DEVICE Pair<T> exponentProduct(Pair<T> a, T b) {
  return fabs(a.high * b) < kExpLimit<T> ? a * b : Pair<T>{a.high * b};
}

template <class T>
DEVICE T scaledExp(T reduced, int exponent) {
  return scale(fma(fma(expTail(reduced), reduced, 1), reduced, 1), exponent);
}

template <class T>
DEVICE T exp(T x) {
  constexpr Pair<T> kLn2 = Constants<T>::kLn2;
  x = clamp(x, kExpLimit<T>);
  const Whole<T> n = nearestWhole(x, Constants<T>::kLog2E.high);
  return scaledExp(fma(n.value, -kLn2.low, fma(n.value, -kLn2.high, x)), n.low);
}

template <class T>
DEVICE T exp2(T x) {
  constexpr Pair<T> kLn2 = Constants<T>::kLn2;
  x = clamp(x, kExpLimit<T> * 3 / 2);
  const Whole<T> n = nearestWhole<T>(x, 1);
  const T rest = x - n.value;
  return scaledExp(fma(rest, kLn2.high, rest * kLn2.low), n.low);
}

template <class T>
DEVICE T exp10(T x) {
  return exponential(exponentProduct(Constants<T>::kLn10, x)).value();
}

template <class T>
DEVICE T expm1(T x) {
  if (x < -kDigits<T>) return -1;
  const auto [excess, exponent] = exponential<T>({x});
  const T one = powerOfTwo<T>(exponent < 2 * kDigits<T> ? -exponent : -2 * kDigits<T>);
  return x == 0 ? x : scale((excess + exactSum<T>(1, -one)).high, exponent);
}

// (exp(|x|) + sign * exp(-|x|)) / 2.
template <class T>
DEVICE T meanOfExponentials(T x, T sign) {
  const Exponential<T> growing = exponential<T>({fabs(x)});
  const T weight = sign * powerOfTwo<T>(growing.exponent < kDigits<T> ? -2 * growing.exponent : -2 * kDigits<T>);
  return scale((growing.fraction() + Pair<T>{weight} / growing.fraction()).high, growing.exponent - 1);
}

template <class T>
DEVICE T sinh(T x) {
  return fabs(x) < kNegligible<T> ? x : copysign(meanOfExponentials<T>(x, -1), x);
}

template <class T>
DEVICE T cosh(T x) {
  return meanOfExponentials<T>(x, 1);
}

template <class T>
DEVICE T tanh(T x) {
  const auto [excess, exponent] = exponential<T>({clamp<T>(2 * fabs(x), kDigits<T>)});
  const T one = powerOfTwo<T>(-exponent);
  const Pair<T> difference = excess + exactSum<T>(1, -one);
  return fabs(x) < kNegligible<T> ? x : copysign((difference / (difference + 2 * one)).high, x);
}

// The logarithm of a finite, positive number, with 11 more digits than T has: tgamma multiplies its error by up to 745.
// It is 2 atanh(s), where s = (fraction - 1) / (fraction + 1).
template <class T>
DEVICE Pair<T> logarithm(Pair<T> x) {
  const auto [fraction, exponent] = decompose(x.high, Constants<T>::kRootHalf.high);
  const Pair<T> excess = orderedSum(fraction - 1, scale(x.low, -exponent));
  const Pair<T> s = excess / (excess + 2);
  const Pair<T> square = s * s;
  const Pair<T> series = Constants<T>::kTwoThirds + square.high * atanhFarTail(square.high);
  return Constants<T>::kLn2 * static_cast<T>(exponent) + (scaledBy(s, 2) + square * s * series);
}

// The logarithm of zero, infinity, a negative number or NaN.
template <class T>
DEVICE T specialLog(T x) {
  if (x == 0) return -kInfinity<T>;
  return x > 0 ? x : kNan<T>;
}

template <class T>
DEVICE T log(T x) {
  constexpr Pair<T> kLn2 = Constants<T>::kLn2;
  const auto [fraction, exponent] = decompose(x, Constants<T>::kRootHalf.high);
  const T excess = fraction - 1;
  const T s = excess / (2 + excess);
  // 2 s = excess - s * excess, in which the rounding of s costs little.
  const T tail = s * fma(s * s, atanhTail(s * s), -excess);
  const auto n = static_cast<T>(exponent);
  return isFinitePositive(x) ? fma(n, kLn2.high, excess + fma(n, kLn2.low, tail)) : specialLog(x);
}

template <class T>
DEVICE T log10(T x) {
  return isFinitePositive(x) ? (logarithm<T>({x}) * Constants<T>::kLog10E).high : specialLog(x);
}

template <class T>
DEVICE T log1p(T x) {
  if (fabs(x) < powerOfTwo<T>(-kDigits<T>)) return x;
  return isFinitePositive(1 + x) ? logarithm(exactSum<T>(1, x)).high : specialLog(1 + x);
}

// log(x + sqrt(x * x + sign)), for a finite x.
template <class T>
DEVICE T hyperbolicAngle(T x, T sign) {
  const bool large = x > 1 / kNegligible<T>;
  const Pair<T> sum = large ? Pair<T>{x} : sqrt(exactProduct(x, x) + sign) + x;
  return (logarithm(sum) + (large ? Constants<T>::kLn2 : Pair<T>{0})).high;
}

template <class T>
DEVICE T asinh(T x) {
  return fabs(x) < kNegligible<T> || !isFinite(x) ? x : copysign(hyperbolicAngle<T>(fabs(x), 1), x);
}

template <class T>
DEVICE T acosh(T x) {
  if (x < 1) return kNan<T>;
  return isFinite(x) ? hyperbolicAngle<T>(x, -1) : x;
}

template <class T>
DEVICE T atanh(T x) {
  const T size = fabs(x);
  if (size < kNegligible<T>) return x;
  if (!(size < 1)) return size == 1 ? x * kInfinity<T> : kNan<T>;
  return copysign(logarithm(orderedSum<T>(1, size) / orderedSum<T>(1, -size)).high / 2, x);
}

}  // namespace cocl::math
