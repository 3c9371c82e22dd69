// Correctly rounded conversions between binary floating-point formats, in integer arithmetic, for host and device.
#pragma once

#include "../host_defines.h"

namespace __cocl {

enum Rounding { kToNearest, kTowardsZero, kUpwards, kDownwards };

// Whether dropping `rest` raises a magnitude to the next one. The top bit of `rest` is worth half a step.
inline __host__ __device__ bool roundsAway(Rounding rounding, bool negative, bool odd, unsigned long long rest) {
  if (rounding == kToNearest) return (rest | (odd ? 1 : 0)) > 1ULL << 63;
  return rest != 0 && rounding == (negative ? kDownwards : kUpwards);
}

// The number digits * 2^exponent. If it is inexact, then the lowest of more digits than any format has is set.
struct Unpacked {
  bool negative;
  int exponent;
  unsigned long long digits;
};

template <class Word, int kExponentBits, int kFractionBits>
struct BinaryFormat {
  using Bits = Word;
  static constexpr int kBias = (1 << (kExponentBits - 1)) - 1;
  static constexpr Bits kSign = Bits(1) << (kExponentBits + kFractionBits);
  static constexpr Bits kLeastNormal = Bits(1) << kFractionBits;
  static constexpr Bits kInfinity = kSign - kLeastNormal;
  static constexpr Bits kNan = kSign - 1;

  static __host__ __device__ Bits magnitude(Bits bits) { return static_cast<Bits>(bits & kNan); }

  // The top exponent counts as any other.
  static __host__ __device__ Unpacked unpack(Bits bits) {
    const int biased = static_cast<int>(magnitude(bits) >> kFractionBits);
    const unsigned long long fraction = bits & (kLeastNormal - 1);
    return {(bits & kSign) != 0, (biased == 0 ? 1 : biased) - kBias - kFractionBits,
            biased == 0 ? fraction : fraction + kLeastNormal};
  }

  // A number beyond the finite ones gives `overflow`, or the one before it if the rounding is towards zero.
  static __host__ __device__ Bits pack(Unpacked number, Rounding rounding, Bits overflow = kInfinity) {
    const Bits sign = number.negative ? Bits(kSign) : Bits(0);
    if (number.digits == 0) return sign;
    const int zeros = __builtin_clzll(number.digits);
    const unsigned long long digits = number.digits << zeros;
    const int biased = number.exponent + 63 - zeros + kBias;
    const int dropped = 63 - kFractionBits + (biased < 1 ? 1 - biased : 0);
    unsigned long long kept = dropped < 64 ? digits >> dropped : 0;
    unsigned long long rest = dropped <= 64 ? digits << (64 - dropped) : 1;
    if (biased > 1) kept += static_cast<unsigned long long>(biased - 1) << kFractionBits;
    if (biased > 2 * kBias + 1 || kept >= overflow) {
      kept = overflow - 1U;
      rest = ~0ULL;
    }
    return static_cast<Bits>(sign | (kept + (roundsAway(rounding, number.negative, (kept & 1) != 0, rest) ? 1 : 0)));
  }

  template <class Source>
  static __host__ __device__ Bits convert(typename Source::Bits bits, Rounding rounding) {
    if (Source::magnitude(bits) > Source::kInfinity) return kNan;
    if (Source::magnitude(bits) < Source::kInfinity) return pack(Source::unpack(bits), rounding);
    return static_cast<Bits>((bits & Source::kSign) != 0 ? kSign | kInfinity : kInfinity + 0);
  }

  static __host__ __device__ Bits fromUnsigned(unsigned long long value, Rounding rounding) {
    return pack({false, 0, value}, rounding);
  }

  static __host__ __device__ Bits fromSigned(long long value, Rounding rounding) {
    const auto bits = static_cast<unsigned long long>(value);
    return pack({value < 0, 0, value < 0 ? 0 - bits : bits}, rounding);
  }
};

using Binary16 = BinaryFormat<unsigned short, 5, 10>;
using Brain16 = BinaryFormat<unsigned short, 8, 7>;
using Binary32 = BinaryFormat<unsigned, 8, 23>;
using Binary64 = BinaryFormat<unsigned long long, 11, 52>;

// Clamps a whole number as NVIDIA's conversions do. A NaN gives the top bit alone if either type has 64 bits, and else
// 0.
template <class Integer, class Real>
inline __host__ __device__ Integer saturate(Real whole) {
  constexpr unsigned long long kTopBit = 1ULL << (8 * sizeof(Integer) - 1);
  constexpr bool kSigned = static_cast<Integer>(kTopBit) < Integer{1};
  constexpr Integer kLowest = static_cast<Integer>(kSigned ? kTopBit : 0);
  if (whole != whole) return static_cast<Integer>(sizeof(Real) == 8 || sizeof(Integer) == 8 ? kTopBit : 0);
  if (whole >= static_cast<Real>(kTopBit) * (kSigned ? 1 : 2)) return static_cast<Integer>(~kLowest);
  return whole <= static_cast<Real>(kLowest) ? kLowest : static_cast<Integer>(whole);
}

template <class To, class From>
inline __host__ __device__ To bitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "a cast keeps the size");
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

}  // namespace __cocl
