// Sums and fused products in any rounding direction, from the nearest result and the sign of its error. NVIDIA's expf
// and roundf use these, so compilers' PTX is full of them, and they must cost far less than soft_float.h does.
#pragma once

#include "translator/library/intrinsics/soft_float.h"
#include "translator/library/math/soft_fma.h"

namespace cocl::directed {

using __cocl::Rounding;

DEVICE bool loopsOverThreads() TARGET_ITEM("thread-loops");
DEVICE bool hasDouble() TARGET_ITEM("double");
DEVICE bool flushesSubnormals() TARGET_ITEM("flushes-subnormals");
DEVICE bool foldsZeros() TARGET_ITEM("folds-zeros");

// The errors are exact only where subnormal numbers and the signs of zeros are kept.
DEVICE inline bool hasExactErrors() { return !flushesSubnormals() && !foldsZeros(); }

// Rounds upwards or towards zero. `near` is next to the exact value, and `error` has the sign of that minus `near`; it
// is a NaN where an operand is not finite.
template <class T, class Error>
DEVICE T step(T near, Error error, Rounding rounding) {
  const auto bits = math::bitsOf(near);
  const bool isNegative = bits >> (8 * sizeof(T) - 1) != 0;
  const bool isTooLarge = isNegative ? error > 0 : error < 0;
  if (rounding == __cocl::kTowardsZero) return math::fromBits<T>(isTooLarge ? bits - 1 : bits);
  return math::fromBits<T>(error > 0 ? (isNegative ? bits - 1 : bits + 1) : bits);
}

template <class T>
DEVICE T errorOfSum(T x, T y, T sum) {
  const bool isFirstLarger = math::fabs(x) > math::fabs(y);
  return (isFirstLarger ? y : x) - (sum - (isFirstLarger ? x : y));
}

template <class T>
DEVICE T add(T x, T y, Rounding rounding) {
  if (!hasExactErrors()) return soft::add(x, y, rounding);
  const bool negates = rounding == __cocl::kDownwards;
  if (negates) x = -x, y = -y;
  const T sum = x + y, rounded = step(sum, errorOfSum(x, y, sum), rounding);
  return negates ? -rounded : rounded;
}

// Without a branch, so that a loop over threads can be vectorised. A product of floats is exact as a double.
DEVICE inline float fmaThroughDouble(float x, float y, float z, Rounding rounding) {
  const double product = static_cast<double>(x) * y, sum = product + z;
  const float near = static_cast<float>(sum);
  return step(near, (sum - near) + errorOfSum<double>(product, z, sum), rounding);
}

DEVICE inline float fma(float x, float y, float z, Rounding rounding) {
  if (!hasExactErrors() || hasSoftFma()) return soft::fma(x, y, z, rounding);
  const bool negates = rounding == __cocl::kDownwards;
  const float factor = negates ? -x : x, addend = negates ? -z : z;
  float rounded = 0;
  if (loopsOverThreads() && hasDouble()) {
    rounded = fmaThroughDouble(factor, y, addend, rounding);
  } else {
    // Where the addend dominates, the difference is exact, and too large for the error to underflow.
    const float near = math::fma(factor, y, addend), difference = addend - near;
    const float size = math::fabs(difference);
    if (!(size > 0x1p-60F && size < 0.25F * math::fabs(addend)) && x != 0) return soft::fma(x, y, z, rounding);
    rounded = step(near, math::fma(factor, y, difference), rounding);
  }
  return negates ? -rounded : rounded;
}

DEVICE inline double fma(double x, double y, double z, Rounding rounding) { return soft::fma(x, y, z, rounding); }

template <class T>
DEVICE T sub(T x, T y, Rounding rounding) {
  return add(x, -y, rounding);
}

using soft::div;
using soft::mul;
using soft::rcp;
using soft::sqrt;

}  // namespace cocl::directed
