// Exact operations on float and double alike, from which the portable math functions are built.
#pragma once

#include <cstdint>
#include <type_traits>

#include "translator/library/primitives.h"

namespace cocl::math {

template <class T>
using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

template <class T>
inline constexpr int kDigits = sizeof(T) == 4 ? 24 : 53;
template <class T>
inline constexpr int kBias = sizeof(T) == 4 ? 127 : 1023;
template <class T>
inline constexpr T kInfinity = __builtin_inff();
template <class T>
inline constexpr T kNan = __builtin_nanf("");

template <class T>
DEVICE constexpr Bits<T> bitsOf(T x) {
  return __builtin_bit_cast(Bits<T>, x);
}
template <class T>
DEVICE constexpr T fromBits(Bits<T> bits) {
  return __builtin_bit_cast(T, bits);
}

// For an exponent of a normal number.
template <class T>
DEVICE constexpr T powerOfTwo(int exponent) {
  return fromBits<T>(static_cast<Bits<T>>(exponent + kBias<T>) << (kDigits<T> - 1));
}

// Below this, 1 + x * x rounds to 1 with room to spare.
template <class T>
inline constexpr T kNegligible = powerOfTwo<T>(-kDigits<T> / 2 - 2);

template <class T>
DEVICE T fma(T x, std::type_identity_t<T> y, std::type_identity_t<T> z) {
  return __builtin_elementwise_fma(x, y, z);
}
template <class T>
DEVICE T fabs(T x) {
  return __builtin_elementwise_abs(x);
}
template <class T>
DEVICE T sqrt(T x) {
  return __builtin_elementwise_sqrt(x);
}
template <class T>
DEVICE T rint(T x) {
  return __builtin_elementwise_rint(x);
}
template <class T>
DEVICE T copysign(T magnitude, T sign) {
  return __builtin_elementwise_copysign(magnitude, sign);
}
template <class T>
DEVICE bool isNan(T x) {
  return __builtin_isnan(x);
}
template <class T>
DEVICE bool isFinite(T x) {
  return fabs(x) < kInfinity<T>;
}
template <class T>
DEVICE bool isFinitePositive(T x) {
  return x > 0 && x < kInfinity<T>;
}
template <class T>
DEVICE bool signBit(T x) {
  return __builtin_signbit(x);
}
template <class T>
DEVICE bool isOdd(T whole) {
  return fabs(whole - 2 * rint(whole / 2)) == 1;
}

// Keeps a NaN.
template <class T>
DEVICE T clamp(T x, T limit) {
  return fabs(x) > limit ? copysign(limit, x) : x;
}

// x * 2^exponent, for up to twice the range of exponents. It rounds once if x is near 1.
template <class T>
DEVICE T scale(T x, int exponent) {
  const int half = exponent >> 1;
  return x * powerOfTwo<T>(half) * powerOfTwo<T>(exponent - half);
}

template <class T>
struct Whole {
  T value;
  int low;  // the value's low bits, which are all of it if it is below 2^21
};

// The integer nearest to x * y, for a product below 2^(digits - 2).
template <class T>
DEVICE Whole<T> nearestWhole(T x, T y) {
  constexpr T kShifter = 3 * powerOfTwo<T>(kDigits<T> - 2);
  const T shifted = fma(x, y, kShifter);
  return {shifted - kShifter, static_cast<int>(static_cast<uint32_t>(bitsOf(shifted)) << 10) >> 10};
}

template <class T>
struct Scaled {
  T fraction;
  int exponent;
};

// Writes a finite, positive x as fraction * 2^exponent, with the fraction in [least, 2 * least).
template <class T>
DEVICE Scaled<T> decompose(T x, T least) {
  const bool subnormal = x < powerOfTwo<T>(1 - kBias<T>);
  const Bits<T> bits = bitsOf(subnormal ? x * powerOfTwo<T>(kDigits<T>) : x);
  const auto exponent = static_cast<std::make_signed_t<Bits<T>>>(bits - bitsOf(least)) >> (kDigits<T> - 1);
  return {fromBits<T>(bits - (static_cast<Bits<T>>(exponent) << (kDigits<T> - 1))),
          static_cast<int>(exponent) - (subnormal ? kDigits<T> : 0)};
}

// Two ways to compute x * y + z.
struct Fused {
  template <class T>
  DEVICE __attribute__((always_inline)) static T step(T x, T y, T z) {
    return fma(x, y, z);
  }
};
struct Unfused {
  template <class T>
  DEVICE static T step(T x, T y, T z) {
#pragma clang fp contract(fast)
    return x * y + z;
  }
};

// The coefficients start with the constant.
template <class Way = Fused, class T, class... Rest>
DEVICE __attribute__((always_inline)) T polynomial(T x, T first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    return Way::step(polynomial<Way>(x, rest...), x, first);
  }
}

}  // namespace cocl::math
