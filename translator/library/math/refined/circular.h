// The sine, cosine and tangent.
#pragma once

#include "translator/library/math/lean.h"
#include "translator/library/math/refined/steps.h"

namespace cocl::math::refined {

// quarters * pi / 2 + rest, where |rest| <= pi / 4. Only the low bits of `quarters` count.
template <class T>
struct Reduced {
  T rest;
  uint32_t quarters;
};

DEVICE inline Reduced<float> reduceHuge(float x) {
  const Angle<float> angle = lean::reduceHugeAngle(x);
  return {angle.rest.high, static_cast<uint32_t>(angle.quarters)};
}

// A struct would be returned through memory, and give every caller a stack frame. No double is within 2^-255 of a
// multiple of pi / 2, so two bits of the rest's exponent are always set, and can carry the quarters instead.
inline constexpr int kQuartersShift = 60;
inline constexpr uint64_t kQuartersMask = uint64_t{3} << kQuartersShift;

DEVICE __attribute__((noinline)) inline uint64_t packedReduction(double x) {
  const Angle<double> angle = reduceWithTable(x);
  return (bitsOf(angle.rest.high) & ~kQuartersMask) | static_cast<uint64_t>(angle.quarters & 3) << kQuartersShift;
}

DEVICE inline Reduced<double> reduceHuge(double x) {
  const uint64_t packed = packedReduction(x);
  return {fromBits<double>(packed | kQuartersMask), static_cast<uint32_t>(packed >> kQuartersShift)};
}

// A zero keeps its sign, since every part of the right angle is subtracted. The rest is NaN unless x is finite.
template <class T>
DEVICE __attribute__((always_inline)) Reduced<T> reduce(T x) {
  using C = Constants<T>;
  const Nearest<T> n(x, C::kTwoOverPi.high);
  const T rest =
      fma(n.value, -C::kRightAngleLow, fma(n.value, -C::kRightAngleMiddle, fma(n.value, -C::kRightAngleHigh, x)));
  if (rarely(!isSmallerThan(x, sizeof(T) == 4 ? 0x1p17 : 0x1p35))) {
    const Reduced<T> huge = reduceHuge(x);
    return {fma(x, 0, huge.rest), huge.quarters};
  }
  return {rest, n.bits};
}

// r + r^3 * tail. Adding zero makes the factor of a zero r positive.
template <class T>
DEVICE T oddSeries(T r, T square, T tail) {
  return fma(fma(square, tail, 0), r, r);
}

// One polynomial serves all quarters, since cos(r) = 1 - 2 sin(r / 2)^2.
template <class T>
DEVICE T sineOf(T rest, uint32_t quarters) {
  const bool isCosine = (quarters & 1) != 0;
  const T r = rest * (isCosine ? T{0.5} : T{1});
  const T sine = oddSeries(r, r * r, sinTail(r * r));
  return negatedIfOdd(isCosine ? fma(-2 * sine, sine, 1) : sine, quarters >> 1);
}

template <class Gpu, class T>
DEVICE T sin(T x) {
  const auto [rest, quarters] = reduce(x);
  return sineOf(rest, quarters);
}

template <class Gpu, class T>
DEVICE T cos(T x) {
  const auto [rest, quarters] = reduce(x);
  return sineOf(rest, quarters + 1);
}

template <class T>
DEVICE SineCosine<T> turned(T sine, T cosine, uint32_t quarters) {
  const bool swapped = (quarters & 1) != 0;
  return {negatedIfOdd(swapped ? cosine : sine, quarters >> 1),
          negatedIfOdd(swapped ? sine : cosine, (quarters + 1) >> 1)};
}

template <class T>
DEVICE SineCosine<T> sincos(T x) {
  const auto [r, quarters] = reduce(x);
  const T z = r * r;
  return turned(oddSeries(r, z, sinTail(z)), polynomial<Fused, T>(z, 1, T{-0.5}, cosTail(z)), quarters);
}

// At whole and half numbers, a zero sine has the sign of x and a zero cosine is positive.
template <class T>
DEVICE SineCosine<T> sincospi(T x) {
  constexpr Pair<T> kPi = Constants<T>::kPi;
  const T withinTurn = fma(rint(x / 2), -2, x);
  const Nearest<T> n(withinTurn, 2);
  const T t = fma(n.value, -0.5, withinTurn);
  const T z = t * t;
  const auto [sine, cosine] =
      turned(fma(t, kPi.high, t * fma(z, sinpiTail(z), kPi.low)), fma(z, cospiTail(z), 1), n.bits);
  return {sine == 0 ? 0 * x : sine, cosine + 0};
}

template <class Gpu, class T>
DEVICE T tan(T x) {
  const auto [r, quarters] = reduce(x);
  const T z = r * r;
  const T excess = z * tanTail(z);
  const T tangent = fma(excess, r, r);
  if ((quarters & 1) == 0) return tangent;
  const T inverse = reciprocal<Gpu>(-tangent);
  if constexpr (sizeof(T) == 4) return inverse;
  const T lost = fma(excess, r, r - tangent);
  return fma(fma(lost, inverse, fma(tangent, inverse, 1)), inverse, inverse);
}

}  // namespace cocl::math::refined
