// Angles, and their sines and cosines with digits to spare.
#pragma once

#include "translator/library/math/coefficients.h"

namespace cocl::math {

// quarters * pi / 2 + rest, where |rest| <= pi / 4. The rest is NaN for an angle that is not finite.
template <class T>
struct Angle {
  Pair<T> rest;
  int quarters;
};

// Payne and Hanek's reduction: of 2 / pi, only the 192 bits matter whose products with x are neither whole turns nor
// negligible.
template <class T>
DEVICE __attribute__((always_inline)) Angle<T> reduceWithTable(T x) {
  using Wide = unsigned __int128;
  const auto [fraction, exponent] = decompose<T>(fabs(x), 1);
  const auto digits = static_cast<uint64_t>(fraction * powerOfTwo<T>(kDigits<T> - 1));
  const int firstBit = 64 + exponent - (kDigits<T> - 1) - 2;
  const auto window = [&](int word) {
    const uint64_t* bits = kTwoOverPiBits + firstBit / 64 + word;
    return bits[0] << firstBit % 64 | bits[1] >> 1 >> (63 - firstBit % 64);
  };
  const Wide turns = (Wide{digits * window(0)} << 64) + Wide{digits} * window(1) + (Wide{digits} * window(2) >> 64);

  const Wide rest = turns << 2;
  const bool roundsUp = rest >> 127 != 0;
  const Wide size = roundsUp ? -rest : rest;
  const int zeros = __builtin_clzll(static_cast<uint64_t>(size >> 64) | 1);
  const auto top = static_cast<uint64_t>(size << zeros >> 64);
  const uint64_t low = top & ((uint64_t{1} << (64 - kDigits<T>)) - 1);
  const T unit = powerOfTwo<T>(-65 - zeros);
  const Pair<T> radians = orderedSum(static_cast<T>(top - low), static_cast<T>(low)) * Constants<T>::kPi;
  const int quarters = static_cast<int>(turns >> 126) + (roundsUp ? 1 : 0);
  return {scaledBy(radians, roundsUp == (x < 0) ? unit : -unit), x < 0 ? -quarters : quarters};
}

template <class T>
DEVICE __attribute__((noinline)) Angle<T> reduceHugeAngle(T x) {
  return reduceWithTable(x);
}

template <class T>
inline constexpr T kHugeAngle = powerOfTwo<T>(kDigits<T> * 2 / 3);

template <class T>
DEVICE __attribute__((always_inline)) Angle<T> reduceModestAngle(T x) {
  constexpr Pair<T> kQuarter = scaledBy(Constants<T>::kPi, 0.5);
  const Whole<T> n = nearestWhole(x, Constants<T>::kTwoOverPi.high);
  const Pair<T> middle = exactProduct(n.value, -kQuarter.low);
  const Pair<T> rest = exactSum(fma(n.value, -kQuarter.high, x), middle.high);
  return {orderedSum(rest.high, rest.low + fma(n.value, -Constants<T>::kPiRest / 2, middle.low)), n.low};
}

template <class T>
DEVICE Angle<T> fromRadians(T x) {
  if (fabs(x) > kHugeAngle<T> && isFinite(x)) return reduceHugeAngle(x);
  return reduceModestAngle(x);
}

template <class T>
DEVICE Angle<T> fromHalfTurns(T x) {
  const T withinTurn = fma(rint(x / 2), -2, x);
  const Whole<T> n = nearestWhole<T>(withinTurn, 2);
  return {Constants<T>::kPi * fma(n.value, -0.5, withinTurn), n.low};
}

template <class T>
struct SineCosine {
  T sine;
  T cosine;
};

template <class T>
DEVICE SineCosine<Pair<T>> sineAndCosine(Angle<T> angle) {
  const auto [r, low] = angle.rest;
  const Pair<T> square = exactProduct(r, r);
  const T z = square.high;
  const Pair<T> leadingTerms = orderedSum<T>(1, -z / 2);
  const Pair<T> sine = orderedSum(r, fma(r * z, sinTail(z), low * leadingTerms.high));
  const Pair<T> cosine =
      orderedSum(leadingTerms.high, fma(z * z, cosTail(z), fma(-r, low, fma(square.low, -0.5, leadingTerms.low))));
  const bool swapped = (angle.quarters & 1) != 0;
  const T sign = (angle.quarters & 2) != 0 ? -1 : 1;
  return {scaledBy(swapped ? cosine : sine, sign), scaledBy(swapped ? -sine : cosine, sign)};
}

}  // namespace cocl::math
