// Roots and remainders.
#pragma once

#include "translator/library/math/refined/steps.h"

namespace cocl::math::refined {

template <class Gpu>
DEVICE double rsqrt(double x) {
  const auto ofNormal = [](double normal) {
    const double estimate = Gpu::rsqrt(normal);
    const double error = fma(-normal, estimate * estimate, 1);
    return fma(estimate * error, fma(error, 0.375, 0.5), estimate);
  };
  if (rarely(!isNormalPositive(x))) {
    const double raised = x * 0x1p54;
    return isFinitePositive(x) ? ofNormal(raised) * 0x1p27 : Gpu::rsqrt(raised);
  }
  return ofNormal(x);
}

// One step of Newton's from an estimate. A tiny x is scaled, or the step's remainder would vanish.
template <class Gpu>
DEVICE float cbrt(float x) {
  const bool isTiny = fabs(x) < 0x1p-90F;
  const float size = isTiny ? fabs(x) * 0x1p60F : fabs(x);
  const float overSquare = Gpu::exp2(Gpu::log2(size) * (-2.0F / 3));
  const float estimate = size * overSquare;
  const float step = fma(fma(-estimate * estimate, estimate, size), overSquare * (1.0F / 3), estimate);
  // Zero, infinity and NaN have all given NaN.
  const float root = isNan(step) ? size : step;
  return withSignOf<Gpu>(isTiny ? root * 0x1p-20F : root, x);
}

// An infinite side outweighs a NaN.
template <class Gpu, class T>
DEVICE T hypot(T x, T y) {
  T squares = fma(x, x, y * y);
  T factor = 0.5;
  if (rarely(!hasExponentIn(squares, 2 * kDigits<T> - kBias<T>, kBias<T>))) {
    if (fabs(x) == kInfinity<T> || fabs(y) == kInfinity<T>) return kInfinity<T>;
    constexpr T kStep = powerOfTwo<T>(kBias<T> * 3 / 4);
    const T step = squares > 1 ? 1 / kStep : kStep;
    factor = squares > 1 ? kStep / 2 : 1 / kStep / 2;
    squares = fma(x * step, x * step, y * step * (y * step));
    if (squares == 0) return 0;
  }
  return twiceRoot(squares, Gpu::rsqrt(squares)) * factor;
}

// The nearest whole number to an estimate of a small quotient is the truncated quotient, or one more.
template <class Gpu, class T>
DEVICE T fmod(T x, T y) {
  const T inverse = reciprocal<Gpu>(fabs(y));
  const T nearest = Nearest<T>(fabs(x), inverse).value;
  if (rarely(!isSmallerThan(nearest, powerOfTwo<T>(kDigits<T> - 4)) ||
             !hasExponentIn(fabs(y), 2 * kDigits<T> - kBias<T>, kBias<T> - 2)))
    return __builtin_elementwise_fmod(x, y);
  const T quotient = fma(-nearest, fabs(y), fabs(x)) < 0 ? nearest - 1 : nearest;
  return withSignOf<Gpu>(fma(-quotient, fabs(y), fabs(x)), x);
}

}  // namespace cocl::math::refined
