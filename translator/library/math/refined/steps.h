// The shortest forms of the math functions. They refine a GPU's estimates where the others divide, use all the room in
// CUDA's bounds, and leave rare arguments to a short branch. A device without estimates gives them exact values.
//
// `Gpu` is a type with these functions:
//   reciprocal(x), rsqrt(x)   within an ulp and two ulps for a float, and 2^-19 for a double; subnormals may be zero
//   exp2(x), log2(x)          for a float: within two ulps, and within 2^-22 of the result or of 1
//   copysign(x, y)            for floats
//   join(top, bottom)         the double with these halves
#pragma once

#include "translator/library/math/coefficients.h"

namespace cocl::math::refined {

DEVICE __attribute__((always_inline)) inline bool rarely(bool condition) { return __builtin_expect(condition, 0); }

// The 32 bits that hold the sign and the exponent. A GPU's integers are no wider.
template <class T>
DEVICE constexpr uint32_t topOf(T x) {
  return static_cast<uint32_t>(bitsOf(x) >> (8 * sizeof(T) - 32));
}

template <class T>
inline constexpr int kExponentShift = sizeof(T) == 4 ? 23 : 20;

template <class T>
DEVICE T negatedIfOdd(T x, uint32_t count) {
  return fromBits<T>(bitsOf(x) ^ Bits<T>{count} << (8 * sizeof(T) - 1));
}

template <class Gpu, class T>
DEVICE T withSignOf(T magnitude, T sign) {
  if constexpr (sizeof(T) == 4) {
    return Gpu::copysign(magnitude, sign);
  } else {
    return copysign(magnitude, sign);
  }
}

// For a normal number and result.
template <class Gpu, class T>
DEVICE T timesPowerOfTwo(T x, uint32_t exponent) {
  const uint32_t top = topOf(x) + (exponent << kExponentShift<T>);
  if constexpr (sizeof(T) == 4) {
    return fromBits<T>(top);
  } else {
    return Gpu::join(top, static_cast<uint32_t>(bitsOf(x)));
  }
}

// Whether 2^least <= x < 2^beyond.
template <class T>
DEVICE bool hasExponentIn(T x, int least, int beyond) {
  return topOf(x) - topOf(powerOfTwo<T>(least)) < static_cast<uint32_t>(beyond - least) << kExponentShift<T>;
}

template <class T>
DEVICE bool isNormalPositive(T x) {
  return hasExponentIn(x, 1 - kBias<T>, kBias<T> + 1);
}

// False for a NaN. The limit has only its top bits set. Read as floats, the tops of doubles keep their order.
template <class T>
DEVICE bool isSmallerThan(T x, std::type_identity_t<T> limit) {
  return fabs(fromBits<float>(topOf(x))) < fromBits<float>(topOf(limit));
}

// The integer nearest to x * y, for a product below 2^(digits - 2).
template <class T>
struct Nearest {
  DEVICE Nearest(T x, std::type_identity_t<T> y) {
    constexpr T kShifter = 3 * powerOfTwo<T>(kDigits<T> - 2);
    const T shifted = fma(x, y, kShifter);
    value = shifted - kShifter;
    bits = static_cast<uint32_t>(bitsOf(shifted));
  }

  // For a value below 2^21.
  [[nodiscard]] DEVICE int asInteger() const { return static_cast<int>(bits << 10) >> 10; }

  T value;
  uint32_t bits;  // the low 22 are the value's
};

// Within an ulp.
template <class Gpu, class T>
DEVICE T reciprocal(T x) {
  const T estimate = Gpu::reciprocal(x);
  if constexpr (sizeof(T) == 4) return estimate;
  const T error = fma(-x, estimate, 1);
  return fma(estimate, fma(error, error, error), estimate);
}

// Little more than half an ulp from the quotient.
template <class Gpu, class T>
DEVICE T divide(T x, T y) {
  const T inverse = reciprocal<Gpu>(y);
  const T quotient = x * inverse;
  return fma(fma(-quotient, y, x), inverse, quotient);
}

// 2 sqrt(x), to little more than half an ulp, given the estimate of rsqrt(x).
template <class T>
DEVICE T twiceRoot(T x, T inverse) {
  T root = x * inverse;
  if constexpr (sizeof(T) == 8) root = fma(root * fma(-root, inverse, 1), 0.5, root);
  return fma(fma(-root, root, x), inverse, root + root);
}

}  // namespace cocl::math::refined
