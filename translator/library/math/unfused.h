// The commonest functions for a device without fma, where each exact one would be dozens of integer instructions.
// Constants are split so that their products with whole numbers are exact, as Cody and Waite did. Nothing here depends
// on whether the driver fuses a multiplyAdd.
#pragma once

#include "translator/library/math/error_function.h"
#include "translator/library/math/lean.h"
#include "translator/library/math/soft_fma.h"

namespace cocl::math::unfused {

template <class T>
DEVICE T multiplyAdd(T x, std::type_identity_t<T> y, std::type_identity_t<T> z) {
  return Unfused::step(x, y, z);
}

// Under half of the digits, so that the product of two such numbers is exact.
template <class T>
DEVICE T upperHalf(T x) {
  return fromBits<T>(bitsOf(x) & ~Bits<T>{0} << (kDigits<T> + 1) / 2);
}

// All of a whole number below 2^21. A cast would cost more, since it saturates.
template <class T>
DEVICE int lowBitsOf(T whole) {
  return static_cast<int>(static_cast<uint32_t>(bitsOf(whole + 3 * powerOfTwo<T>(kDigits<T> - 2))) << 10) >> 10;
}

template <class T>
DEVICE T scaledExp(T reduced, T exponent, T factor = 1) {
  const T excess = multiplyAdd(reduced * reduced, expTail<Unfused>(reduced), reduced);
  return scale(multiplyAdd(factor, excess, factor), lowBitsOf(exponent));
}

// factor * exp(x + small), for an x within kExpLimit.
template <class T>
DEVICE T expOfSum(T x, T small, T factor = 1) {
  constexpr Pair<T> kLn2 = Constants<T>::kShortLn2;
  const T n = rint(x * Constants<T>::kLog2E.high);
  return scaledExp(multiplyAdd(n, -kLn2.high, x) + multiplyAdd(n, -kLn2.low, small), n, factor);
}

template <class T>
DEVICE T exp(T x) {
  return isNan(x) ? x : expOfSum<T>(clamp(x, kExpLimit<T>), -0.0);
}

template <class T>
DEVICE T exp2(T x) {
  x = clamp(x, kExpLimit<T> * 3 / 2);
  const T n = rint(x);
  return isNan(x) ? x : scaledExp((x - n) * Constants<T>::kLn2.high, n);
}

template <class T>
DEVICE T log(T x) {
  constexpr Pair<T> kLn2 = Constants<T>::kShortLn2;
  const auto [exponent, excess, tail] = lean::Logarithm<T, Unfused>(x);
  return lean::orSpecialLog(x, multiplyAdd(exponent, kLn2.high, excess + multiplyAdd(exponent, kLn2.low, tail)));
}

template <class T>
DEVICE T log2(T x) {
  constexpr Pair<T> kOfE = Constants<T>::kShortLog2E;
  const auto [exponent, excess, tail] = lean::Logarithm<T, Unfused>(x);
  const T upper = upperHalf(excess);
  const T rest = multiplyAdd(excess - upper + tail, Constants<T>::kLog2E.high, upper * kOfE.low);
  return lean::orSpecialLog(x, exponent + multiplyAdd(upper, kOfE.high, rest));
}

template <class T>
DEVICE SineCosine<T> sincos(T x) {
  using C = Constants<T>;
  const T n = rint(x * C::kTwoOverPi.high);
  const Pair<T> rest = exactSum(multiplyAdd(n, -C::kQuarterTurn1, x), n * -C::kQuarterTurn2);
  const T r = multiplyAdd(n, -C::kQuarterTurn4, rest.high + multiplyAdd(n, -C::kQuarterTurn3, rest.low));
  const bool isHuge = fabs(x) > powerOfTwo<T>(kDigits<T> - C::kQuarterTurnDigits) && isFinite(x);
  const Angle<T> angle = isHuge ? lean::reduceHugeAngle(x) : Angle<T>{{r}, lowBitsOf(n)};
  return lean::ofReducedAngle<Unfused>(x, angle.rest.high, angle.quarters);
}

template <class T>
DEVICE T sin(T x) {
  return unfused::sincos(x).sine;
}
template <class T>
DEVICE T cos(T x) {
  return unfused::sincos(x).cosine;
}

// As upperTail does. In float this would miss the bound.
DEVICE inline double erfc(double x) {
  const double size = clamp(fabs(x), 28.0);
  const double upper = upperHalf(size);
  const Pair<double> odd = exactSum(2 * size, 1.0);
  const double excess = erfcxTail<Unfused>((size - 3) / (size + 3));
  const double inverse = 1 / odd.high;
  const double scaled = multiplyAdd(multiplyAdd(-odd.low, inverse, excess), inverse, inverse);
  const double tail = expOfSum(-upper * upper, (upper - size) * (upper + size), scaled);
  return isNan(x) ? x : (x < 0 ? 2 - tail : tail);
}
DEVICE inline float erfc(float x) { return math::erfc(x); }

}  // namespace cocl::math::unfused
