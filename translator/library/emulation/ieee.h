// IEEE arithmetic on the bits of a float or a double, rounded to nearest, for devices that lack an operation. A NaN
// operand comes out quiet with its payload.
#pragma once

#include "translator/library/emulation/emulation.h"
#include "translator/library/math/real.h"

namespace cocl::ieee {

// OpenCL C gives it within 2 ulps.
DEVICE float estimateRsqrt(float x) PURE_BUILTIN(Rsqrt, f32);

template <class Word>
DEVICE __attribute__((always_inline)) Word shiftKeepingSticky(Word digits, int count) {
  constexpr int kLongest = (8 * sizeof(Word)) - 1;
  const int shift = count < kLongest ? count : kLongest;
  return digits >> shift | (digits >> shift << shift != digits ? 1 : 0);
}

template <class Word>
struct Format {
  using Wide = std::conditional_t<sizeof(Word) == 4, uint64_t, unsigned __int128>;
  using Real = std::conditional_t<sizeof(Word) == 4, float, double>;
  static constexpr int kBits = 8 * sizeof(Word);
  static constexpr int kFractionBits = math::kDigits<Real> - 1;
  static constexpr int kBias = math::kBias<Real>;
  static constexpr int kTopExponent = (2 * kBias) + 1;
  // Digits on their way to being rounded have this many more, which puts the leading one below the word's top bit.
  static constexpr int kSpareBits = kBits - 2 - kFractionBits;
  static constexpr Word kSign = Word{1} << (kBits - 1);
  static constexpr Word kUnit = Word{1} << kFractionBits;
  static constexpr Word kInfinity = kSign - kUnit;
  static constexpr Word kQuiet = kUnit / 2;
  static constexpr Word kInvalid = kSign | kInfinity | kQuiet;

  // The number digits / kUnit * 2^(exponent - kBias).
  struct Number {
    int exponent;
    Word digits;
  };

#define MEMBER static DEVICE __attribute__((always_inline))

  MEMBER Word size(Word x) { return x & ~kSign; }
  MEMBER bool isNan(Word x) { return size(x) > kInfinity; }
  // Finite, and not zero.
  MEMBER bool isOrdinary(Word x) { return size(x) - 1 < kInfinity - 1; }
  MEMBER Word eitherNan(Word x, Word y) { return (isNan(x) ? x : y) | kQuiet; }

  MEMBER Number unpack(Word x) {
    const int exponent = static_cast<int>(size(x) >> kFractionBits);
    return exponent == 0 ? Number{1, size(x)} : Number{exponent, (x & (kUnit - 1)) | kUnit};
  }

  // An ordinary number, with digits in [kUnit, 2 * kUnit).
  MEMBER Number normalize(Word x) {
    if (size(x) >= kUnit) return unpack(x);
    const int shift = __builtin_clzg(size(x)) - kSpareBits - 1;
    return {1 - shift, size(x) << shift};
  }

  // `digits` has kSpareBits more than a normalised number, and the lowest is set if it is inexact.
  MEMBER Word round(Word sign, int exponent, Word digits) {
    if (exponent >= kTopExponent) return sign | kInfinity;
    if (exponent < 1) {
      digits = shiftKeepingSticky(digits, 1 - exponent);
      exponent = 1;
    }
    constexpr Word kBelowHalf = (Word{1} << (kSpareBits - 1)) - 1;
    // The leading digit adds one to the exponent, as does a carry.
    const Word kept = (digits + kBelowHalf + (digits >> kSpareBits & 1)) >> kSpareBits;
    return sign | ((static_cast<Word>(exponent - 1) << kFractionBits) + kept);
  }

  // The same for digits that may have leading zeros, but are not zero.
  MEMBER Word normalizeAndRound(Word sign, int exponent, Word digits) {
    const int shift = __builtin_clzg(digits) - 1;
    return round(sign, exponent - shift, digits << shift);
  }

  MEMBER Word upperWord(Wide digits) {
    return static_cast<Word>(digits >> kBits) | (static_cast<Word>(digits) != 0 ? 1 : 0);
  }

  MEMBER Word add(Word x, Word y) {
    const Word large = size(x) >= size(y) ? x : y;
    const Word small = size(x) >= size(y) ? y : x;
    if (size(large) >= kInfinity) return isNan(large) ? large | kQuiet : ((x ^ y) == kSign ? kInvalid : large);
    const Number a = unpack(large);
    const Number b = unpack(small);
    const Word first = a.digits << (kSpareBits - 1);
    const Word second = shiftKeepingSticky(b.digits << (kSpareBits - 1), a.exponent - b.exponent);
    const Word sum = ((x ^ y) & kSign) != 0 ? first - second : first + second;
    return sum == 0 ? x & y & kSign : normalizeAndRound(large & kSign, a.exponent + 1, sum);
  }

  // For factors that are not both ordinary.
  MEMBER Word specialProduct(Word x, Word y) {
    if (isNan(x) || isNan(y)) return eitherNan(x, y);
    const Word sign = (x ^ y) & kSign;
    if (size(x) != kInfinity && size(y) != kInfinity) return sign;
    return size(x) == 0 || size(y) == 0 ? kInvalid : sign | kInfinity;
  }

  MEMBER Word multiply(Word x, Word y) {
    if (!isOrdinary(x) || !isOrdinary(y)) return specialProduct(x, y);
    const Number a = normalize(x);
    const Number b = normalize(y);
    const Word product = upperWord(Wide{a.digits << kSpareBits} * (b.digits << (kSpareBits + 1)));
    const int carry = static_cast<int>(product >> (kBits - 2));
    return round((x ^ y) & kSign, a.exponent + b.exponent - kBias + carry, product << (1 - carry));
  }

  MEMBER Word fma(Word x, Word y, Word z) {
    if (!isOrdinary(x) || !isOrdinary(y)) {
      const Word product = specialProduct(x, y);
      if (isNan(product) || isNan(z)) return eitherNan(z, product);
      if (size(product) == 0) return size(z) == 0 ? product & z : z;
      return (product ^ z) == kSign ? kInvalid : product;
    }
    if (size(z) >= kInfinity) return isNan(z) ? z | kQuiet : z;
    const Number a = normalize(x);
    const Number b = normalize(y);
    const int exponent = a.exponent + b.exponent - kBias;
    const Number c = size(z) == 0 ? Number{exponent, 0} : normalize(z);
    // Both terms leave the top bit free for the sign of their sum. They end in so many zeros that the shift is exact
    // whenever they can cancel.
    const Wide product = Wide{a.digits << kSpareBits} * (b.digits << kSpareBits);
    const Wide addend = Wide{c.digits << (kSpareBits - 2)} << kBits;
    const bool productLeads = exponent >= c.exponent;
    const Wide first = productLeads ? product : addend;
    const Wide second = shiftKeepingSticky(productLeads ? addend : product, __builtin_abs(exponent - c.exponent));
    const Wide sum = ((x ^ y ^ z) & kSign) != 0 ? first - second : first + second;
    if (sum == 0) return 0;
    const Word flipped = static_cast<Word>(sum >> kBits) & kSign;
    const Wide digits = flipped != 0 ? -sum : sum;
    const int shift = __builtin_clzg(digits) - 1;
    return round(((productLeads ? x ^ y : z) & kSign) ^ flipped, (productLeads ? exponent : c.exponent) + 2 - shift,
                 upperWord(digits << shift));
  }

  // Quotients and roots are found with one digit to spare. An estimate of them is then put right by its remainder,
  // which is small enough to be computed modulo the word.
  static constexpr int kFoundBits = kFractionBits + 1;
  using Remainder = std::make_signed_t<Word>;

  // `estimate(a, b)` gives a * 2^kFoundBits / b to within 64, where b <= a < 2 b.
  template <class Estimate>
  MEMBER Word divide(Word x, Word y, Estimate estimate) {
    if (!isOrdinary(x) || !isOrdinary(y)) {
      const Word inverse = size(y) == 0 || size(y) == kInfinity ? y ^ kInfinity : y;
      return specialProduct(x, inverse);
    }
    const Number a = normalize(x);
    const Number b = normalize(y);
    const int borrow = a.digits < b.digits ? 1 : 0;
    const auto divisor = static_cast<Remainder>(b.digits);
    Word quotient = estimate(a.digits << borrow, b.digits);
    auto rest = static_cast<Remainder>((a.digits << borrow << kFoundBits) - (quotient * b.digits));
#pragma nounroll
    while (static_cast<Word>(rest) >= b.digits) {
      quotient += rest < 0 ? -1 : 1;
      rest += rest < 0 ? divisor : -divisor;
    }
    return round((x ^ y) & kSign, a.exponent - borrow - b.exponent + kBias,
                 quotient << (kSpareBits - 1) | (rest != 0 ? 1 : 0));
  }

  // `estimate(a)` gives the root of a * 2^(kFoundBits + 1) to within 16, where kUnit <= a < 4 kUnit.
  template <class Estimate>
  MEMBER Word sqrt(Word x, Estimate estimate) {
    if (x - 1 >= kInfinity - 1) return isNan(x) ? x | kQuiet : (x > kSign ? kInvalid : x);
    const Number a = normalize(x);
    const Word digits = a.digits << ((a.exponent + kBias) & 1);
    Word root = estimate(digits);
    auto rest = static_cast<Remainder>((digits << (kFoundBits + 1)) - (root * root));
#pragma nounroll
    while (static_cast<Word>(rest) > 2 * root) {
      const Word next = rest < 0 ? root - 1 : root + 1;
      rest += static_cast<Remainder>(rest < 0 ? root + next : -(root + next));
      root = next;
    }
    return round(0, (a.exponent + kBias) >> 1, root << (kSpareBits - 1) | (rest != 0 ? 1 : 0));
  }

  MEMBER Word fmod(Word x, Word y) {
    if (isNan(x) || isNan(y)) return eitherNan(x, y);
    if (size(x) == kInfinity || size(y) == 0) return kInvalid;
    if (size(x) < size(y)) return x;
    const Number a = unpack(x);
    const Number b = unpack(y);
    Word rest = a.digits;
    int places = a.exponent - b.exponent;
#pragma nounroll
    do {
      const int step = places < kSpareBits ? places : kSpareBits;
      rest = (rest << step) % b.digits;
      places -= step;
    } while (places > 0);
    return rest == 0 ? x & kSign : normalizeAndRound(x & kSign, b.exponent + kSpareBits, rest);
  }

#undef MEMBER
};

using Binary32 = Format<uint32_t>;
using Binary64 = Format<uint64_t>;

}  // namespace cocl::ieee
