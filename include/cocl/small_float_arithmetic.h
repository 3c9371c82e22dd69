// Arithmetic on the bits of 16-bit floats, by way of float. The host uses it directly, and the device library where the
// device has no instruction.
#pragma once

#include "binary_format.h"

namespace __cocl {

inline __host__ __device__ float widen(Brain16, unsigned short bits) { return bitCast<float>(unsigned{bits} << 16); }

inline __host__ __device__ float widen(Binary16, unsigned short bits) {
  const unsigned magnitude = Binary16::magnitude(bits);
  const unsigned rebias = magnitude >= Binary16::kInfinity ? 255 - 31 : 127 - 15;
  const unsigned subnormal = bitCast<unsigned>(static_cast<float>(magnitude) * (1.0F / (1 << 24)));
  const unsigned widened = magnitude < Binary16::kLeastNormal ? subnormal : (magnitude << 13) + (rebias << 23);
  return bitCast<float>(widened | (bits ^ magnitude) << 16);
}

// Shifts right, rounding to nearest even.
inline __host__ __device__ unsigned dropBits(unsigned bits, unsigned count) {
  return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

inline __host__ __device__ unsigned short narrow(Brain16, float x) {
  const unsigned bits = bitCast<unsigned>(x);
  return static_cast<unsigned short>(Binary32::magnitude(bits) > Binary32::kInfinity ? Brain16::kNan + 0U
                                                                                     : dropBits(bits, 16));
}

inline __host__ __device__ unsigned short narrow(Binary16, float x) {
  const unsigned bits = bitCast<unsigned>(x);
  const unsigned magnitude = Binary32::magnitude(bits);
  if (magnitude > Binary32::kInfinity) return Binary16::kNan;
  // The floats just above 1/2 are spaced like subnormal halves.
  const unsigned subnormal = bitCast<unsigned>(bitCast<float>(magnitude) + 0.5F) - bitCast<unsigned>(0.5F);
  const unsigned rounded = magnitude < (127U - 14) << 23 ? subnormal : dropBits(magnitude - ((127U - 15) << 23), 13);
  return static_cast<unsigned short>((rounded < Binary16::kInfinity ? rounded : Binary16::kInfinity + 0U) |
                                     (bits ^ magnitude) >> 16);
}

// `sum` is product + addend, rounded. Where it is inexact this gives the odd one of the two floats around the exact
// sum, which is on the same side of every tie of a narrower format.
inline __host__ __device__ float roundedToOdd(float product, float addend, float sum) {
  const float fromAddend = sum - product;
  const float error = (product - (sum - fromAddend)) + (addend - fromAddend);
  const unsigned bits = bitCast<unsigned>(sum);
  return error < 0 || error > 0 ? bitCast<float>(((error < 0) == (sum < 0) ? bits : bits - 1) | 1) : sum;
}

// Float has over twice the digits of either format, so for + - * / and sqrt its own rounding does no harm.
template <class Format>
struct SmallArithmetic {
  using Bits = unsigned short;

  static __host__ __device__ float widen(Bits a) { return __cocl::widen(Format(), a); }
  static __host__ __device__ Bits narrow(float x) { return __cocl::narrow(Format(), x); }
  static __host__ __device__ Bits narrow_towards(float x, Rounding rounding) {
    return Format::template convert<Binary32>(bitCast<unsigned>(x), rounding);
  }
  static __host__ __device__ unsigned narrow2(float low, float high) {
    return narrow(low) | unsigned{narrow(high)} << 16;
  }

  static __host__ __device__ Bits add(Bits a, Bits b) { return narrow(widen(a) + widen(b)); }
  static __host__ __device__ Bits sub(Bits a, Bits b) { return narrow(widen(a) - widen(b)); }
  static __host__ __device__ Bits mul(Bits a, Bits b) { return narrow(widen(a) * widen(b)); }
  static __host__ __device__ Bits add_rn(Bits a, Bits b) { return add(a, b); }
  static __host__ __device__ Bits sub_rn(Bits a, Bits b) { return sub(a, b); }
  static __host__ __device__ Bits mul_rn(Bits a, Bits b) { return mul(a, b); }

  // The product is exact.
  static __host__ __device__ Bits fma(Bits a, Bits b, Bits c) {
    const float product = widen(a) * widen(b);
    return narrow(roundedToOdd(product, widen(c), __builtin_fmaf(widen(a), widen(b), widen(c))));
  }

  // A NaN gives way to a number, and -0 is less than +0.
  static __host__ __device__ Bits minimum(Bits a, Bits b) { return extreme(a, b, rank(a) < rank(b)); }
  static __host__ __device__ Bits maximum(Bits a, Bits b) { return extreme(a, b, rank(a) > rank(b)); }

  static __host__ __device__ bool isNan(Bits a) { return Format::magnitude(a) > Format::kInfinity; }

 private:
  static __host__ __device__ int rank(Bits a) { return (a & Format::kSign) != 0 ? Format::kNan - a : a; }
  static __host__ __device__ Bits extreme(Bits a, Bits b, bool firstWins) {
    if (isNan(a)) return isNan(b) ? Bits{Format::kNan} : b;
    return firstWins || isNan(b) ? a : b;
  }
};

// Applies a function to the lower halves of words, and to the upper ones.
template <class Function, class... Words>
inline __host__ __device__ unsigned onBothHalves(Function function, Words... words) {
  return function(static_cast<unsigned short>(words)...) |
         unsigned{function(static_cast<unsigned short>(words >> 16)...)} << 16;
}

}  // namespace __cocl

// F(name) for the operations of two operands that NVIDIA's devices have instructions for. Those without _rn may be
// fused.
#define __COCL_SMALL_OPERATIONS(F) F(add) F(sub) F(mul) F(add_rn) F(sub_rn) F(mul_rn) F(minimum) F(maximum)
