// Roots and Euclidean norms.
#pragma once

#include "translator/library/math/pair.h"

namespace cocl::math {

// |x| = fraction * 8^exponent, and `inverse` is within a few ulps of 1 / cbrt(fraction).
template <class T>
struct CubeRoot {
  DEVICE explicit CubeRoot(T x) {
    const Scaled<T> binary = decompose<T>(fabs(x), 1);
    exponent = binary.exponent / 3;
    fraction = binary.fraction * powerOfTwo<T>(binary.exponent % 3);
    // A number's bits are nearly its logarithm. This guess is within 4%, and each step of Newton's squares the error.
    constexpr uint32_t kGuess = (127 - 0.05) * 4 / 3 * (1 << 23);
    inverse = fromBits<float>(kGuess - bitsOf(static_cast<float>(fraction)) / 3);
    for (int digits = 4; digits < kDigits<T> / 2 + 6; digits *= 2) {
      inverse = fma(inverse * kThird, fma(-fraction * inverse, inverse * inverse, 1), inverse);
    }
  }

  static constexpr T kThird = T{1} / 3;
  T fraction;
  T inverse;
  int exponent;
};

template <class T>
DEVICE T cbrt(T x) {
  const auto [fraction, inverse, exponent] = CubeRoot<T>(x);
  const T root = fraction * inverse * inverse;
  const T surplus = (exactProduct(root, root) * root + -fraction).high;
  const T refined = fma(-surplus, inverse * inverse * CubeRoot<T>::kThird, root);
  return isFinitePositive(fabs(x)) ? copysign(refined * powerOfTwo<T>(exponent), x) : x;
}

template <class T>
DEVICE T rcbrt(T x) {
  const auto [fraction, inverse, exponent] = CubeRoot<T>(x);
  const T surplus = (exactProduct(inverse, inverse) * exactProduct(inverse, fraction) + -1).high;
  const T refined = fma(-surplus, inverse * CubeRoot<T>::kThird, inverse);
  return isFinitePositive(fabs(x)) ? copysign(refined * powerOfTwo<T>(-exponent), x) : 1 / x;
}

// The length of a vector, or its reciprocal. An infinite element outweighs a NaN.
template <bool kReciprocal, class T>
DEVICE __attribute__((always_inline)) T length(int count, const T* elements) {
  T greatest = 0;
  for (int i = 0; i < count; ++i) greatest = __builtin_elementwise_maxnum(greatest, fabs(elements[i]));
  if (greatest == kInfinity<T>) return kReciprocal ? 0 : greatest;

  constexpr T kLarge = powerOfTwo<T>(kBias<T> / 3);
  constexpr T kStep = powerOfTwo<T>(kBias<T> * 3 / 4);
  const T factor = greatest > kLarge ? 1 / kStep : (greatest < 1 / kLarge ? kStep : 1);
  Pair<T> squares = {0};
  for (int i = 0; i < count; ++i) squares = squares + exactProduct(elements[i] * factor, elements[i] * factor);
  if (!kReciprocal) return sqrt(squares).high / factor;
  return squares.high == 0 ? kInfinity<T> : (Pair<T>{1} / sqrt(squares)).high * factor;
}

template <bool kReciprocal, class T, class... Rest>
DEVICE T lengthOf(T first, Rest... rest) {
  const T elements[] = {first, rest...};
  return length<kReciprocal>(1 + sizeof...(rest), elements);
}

}  // namespace cocl::math
