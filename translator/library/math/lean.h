// The commonest functions in plain precision, which CUDA's bounds leave room for. The forms in the other headers have
// digits to spare for the functions that are built on them.
//
// A constant pair is copied to a constexpr variable before it is passed, or the kernel would read it from memory.
#pragma once

#include "translator/library/math/exponential.h"
#include "translator/library/math/trigonometric.h"

namespace cocl::math::lean {

DEVICE float openclRsqrt(float) PURE_BUILTIN(Rsqrt, f32);

// OpenCL's bound is 2 ulps, which is CUDA's only for float.
DEVICE inline float rsqrt(float x) { return openclRsqrt(x); }
DEVICE inline double rsqrt(double x) { return 1 / sqrt(x); }

// log(x) = exponent * log(2) + excess + tail, where the tail is the least.
template <class T, class Way = Fused>
struct Logarithm {
  DEVICE explicit Logarithm(T x) {
    const Scaled<T> parts = decompose(x, Constants<T>::kRootHalf.high);
    exponent = static_cast<T>(parts.exponent);
    excess = parts.fraction - 1;
    if constexpr (sizeof(T) == 4) {
      // A float's polynomial is cheaper than a division.
      tail = excess * (excess * logTail<Way>(excess));
    } else {
      const T s = excess / (2 + excess);
      tail = s * Way::step(s * s, atanhTail<Way>(s * s), -excess);
    }
  }

  // The logarithm to the base in which those of 2 and of e are as given.
  [[nodiscard]] DEVICE T inBase(Pair<T> ofTwo, Pair<T> ofE) const {
    const T rest = fma(tail, ofE.high, fma(excess, ofE.low, exponent * ofTwo.low));
    return fma(exponent, ofTwo.high, fma(excess, ofE.high, rest));
  }

  T exponent;
  T excess;
  T tail;
};

// A choice between values costs a GPU less than a branch. A subnormal is scaled as in `decompose`, so that it counts as
// zero where it is flushed.
template <class T>
DEVICE T orSpecialLog(T x, T usual) {
  x = x < powerOfTwo<T>(1 - kBias<T>) ? x * powerOfTwo<T>(kDigits<T>) : x;
  const T special = specialLog(x);
  return isFinitePositive(x) ? usual : special;
}

template <class T>
DEVICE T log(T x) {
  constexpr Pair<T> kLn2 = Constants<T>::kLn2;
  const auto [exponent, excess, tail] = Logarithm<T>(x);
  return orSpecialLog(x, fma(exponent, kLn2.high, excess + fma(exponent, kLn2.low, tail)));
}

template <class T>
DEVICE T log2(T x) {
  constexpr Pair<T> kOfE = Constants<T>::kLog2E;
  return orSpecialLog(x, Logarithm<T>(x).inBase({1}, kOfE));
}

// In double this would miss the bound.
DEVICE inline float log10(float x) {
  constexpr Pair<float> kOfTwo = Constants<float>::kLog10Two;
  constexpr Pair<float> kOfE = Constants<float>::kLog10E;
  return orSpecialLog(x, Logarithm<float>(x).inBase(kOfTwo, kOfE));
}
DEVICE inline double log10(double x) { return math::log10(x); }

// Payne and Hanek's reduction in a few registers. The 96 bits of 2 / pi that matter are chosen without a table, so that
// a kernel needs neither a call nor memory for the angles that it will hardly meet.
DEVICE inline Angle<float> reduceHugeAngle(float x) {
  constexpr Pair<float> kPi = Constants<float>::kPi;
  const uint32_t bits = bitsOf(x);
  const uint32_t digits = (bits & 0x7FFFFF) | 0x800000;
  const uint32_t firstBit = (bits >> 23 & 0xFF) - (kBias<float> + kDigits<float> + 1 - 32);
  const auto word = [&](int index) {
    const auto at = [&](int place) {
      return static_cast<uint32_t>(kTwoOverPiBits[place / 2] >> (place % 2 == 0 ? 32 : 0));
    };
    uint32_t chosen = at(index + 1);
#pragma unroll
    for (int skipped = 1; skipped < 5; ++skipped) chosen = firstBit >= 32U * skipped ? at(index + 1 + skipped) : chosen;
    return chosen;
  };
  const auto window = [&](int index) {
    return word(index) << firstBit % 32 | word(index + 1) >> 1 >> (31 - firstBit % 32);
  };
  const uint64_t turns =
      (uint64_t{digits * window(0)} << 32) + uint64_t{digits} * window(1) + (uint64_t{digits} * window(2) >> 32);

  // What is left of a quarter turn, in three parts that floats hold exactly.
  const auto upper = static_cast<int32_t>(turns >> 30);
  const auto lower = static_cast<uint32_t>(turns << 2);
  const auto middle = static_cast<float>((static_cast<uint32_t>(upper) & 0xFF) << 16 | lower >> 16);
  const Pair<float> leading = orderedSum(static_cast<float>(upper >> 8) * 0x1p24F, middle);
  const Pair<float> rest = {leading.high, fma(static_cast<float>(lower & 0xFFFF), 0x1p-16F, leading.low)};
  const int quarters = static_cast<int>((turns + (uint64_t{1} << 61)) >> 62);
  return {scaledBy(rest * kPi, copysign(0x1p-49F, x)), x < 0 ? -quarters : quarters};
}

DEVICE inline Angle<double> reduceHugeAngle(double x) { return reduceWithTable(x); }

template <class T>
DEVICE bool isHuge(T x) {
  return __builtin_expect(fabs(x) > kHugeAngle<T> && isFinite(x), 0);
}

// For x = quarters * pi / 2 + r.
template <class Way, class T>
DEVICE SineCosine<T> ofReducedAngle(T x, T r, int quarters) {
  const T z = r * r;
  const T sine = Way::step(r * z, sinTail<Way>(z), r);
  const T cosine = polynomial<Way, T>(z, 1, T{-0.5}, cosTail<Way>(z));
  const auto turned = [&](int by) {
    const T value = (by & 1) != 0 ? cosine : sine;
    return fromBits<T>(bitsOf(value) ^ static_cast<Bits<T>>(by & 2) << (8 * sizeof(T) - 2));
  };
  const SineCosine<T> both = {turned(quarters), turned(quarters + 1)};
  return {x == 0 ? x : both.sine, both.cosine};
}

template <class T>
DEVICE SineCosine<T> sincos(T x) {
  constexpr Pair<T> kQuarter = scaledBy(Constants<T>::kPi, 0.5);
  const Whole<T> n = nearestWhole(x, Constants<T>::kTwoOverPi.high);
  T r = fma(n.value, -Constants<T>::kPiRest / 2, fma(n.value, -kQuarter.low, fma(n.value, -kQuarter.high, x)));
  int quarters = n.low;
  if (isHuge(x)) {
    const Angle<T> angle = reduceHugeAngle(x);
    r = angle.rest.high;
    quarters = angle.quarters;
  }
  return ofReducedAngle<Fused>(x, r, quarters);
}

template <class T>
DEVICE T sin(T x) {
  return sincos(x).sine;
}
template <class T>
DEVICE T cos(T x) {
  return sincos(x).cosine;
}

template <class T>
DEVICE T tan(T x) {
  const auto [sine, cosine] = sineAndCosine(isHuge(x) ? reduceHugeAngle(x) : reduceModestAngle(x));
  return x == 0 ? x : (sine / cosine).high;
}

}  // namespace cocl::math::lean
