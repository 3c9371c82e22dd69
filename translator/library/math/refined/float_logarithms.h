// The logarithms of a float, which are too short to gain from a branch or a quotient.
#pragma once

#include "translator/library/math/refined/steps.h"

namespace cocl::math::refined {

// log(x) = exponent * log(2) + excess * (1 + ratio)
template <class Gpu>
struct FloatLogarithm {
  DEVICE explicit FloatLogarithm(float x) {
    const bool isTiny = x < 0x1p-126F;
    const float raised = isTiny ? x * 0x1p24F : x;
    const uint32_t shifted = (bitsOf(raised) - bitsOf(Constants<float>::kRootHalf.high)) & 0xFF800000;
    const float whole = fma(static_cast<float>(static_cast<int>(shifted)), 0x1p-23F, isTiny ? -24 : 0);
    // For zero, infinity and whatever gives NaN, the estimate is right and outweighs the rest.
    exponent = isNormalPositive(raised) ? whole : Gpu::log2(raised);
    excess = fromBits<float>(bitsOf(raised) - shifted) - 1;
    ratio = excess * logTail(excess);
  }

  float exponent;
  float excess;
  float ratio;
};

template <class Gpu>
DEVICE float log(float x) {
  const auto [exponent, excess, ratio] = FloatLogarithm<Gpu>(x);
  return fma(exponent, Constants<float>::kLn2.high, fma(excess, ratio, excess));
}

template <class Gpu>
DEVICE float log2(float x) {
  constexpr Pair<float> kOfE = Constants<float>::kLog2E;
  const auto [exponent, excess, ratio] = FloatLogarithm<Gpu>(x);
  return exponent + fma(excess, kOfE.high, excess * fma(ratio, kOfE.high, kOfE.low));
}

template <class Gpu>
DEVICE float log10(float x) {
  constexpr Pair<float> kOfE = Constants<float>::kLog10E;
  constexpr Pair<float> kOfTwo = Constants<float>::kShortLog10Two;
  const auto [exponent, excess, ratio] = FloatLogarithm<Gpu>(x);
  const float rest = fma(excess, fma(ratio, kOfE.high, kOfE.low), exponent * kOfTwo.low);
  return fma(exponent, kOfTwo.high, fma(excess, kOfE.high, rest));
}

}  // namespace cocl::math::refined
