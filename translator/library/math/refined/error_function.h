// The error function, its complement and the normal distribution.
#pragma once

#include "translator/library/math/error_function.h"
#include "translator/library/math/refined/steps.h"

namespace cocl::math::refined {

template <class Gpu>
DEVICE float erf(float x) {
  const float near = fma(fabs(x), erfTail(x * x), fabs(x));
  const float far = 1 - Gpu::exp2(erfcExponent(__builtin_fminf(fabs(x), 4)));
  return withSignOf<Gpu>(fabs(x) >= 1 ? far : near, x);
}

template <class Gpu, class T>
DEVICE __attribute__((always_inline)) T erfc(T x) {
  const auto inverseOf = [](T divisor) {
    const T estimate = Gpu::reciprocal(divisor);
    return sizeof(T) == 4 ? estimate : fma(estimate, fma(-divisor, estimate, 1), estimate);
  };
  const T size = fabs(x) > kErfcLimit<T> ? kErfcLimit<T> : fabs(x);
  const T scaled = scaledTail(size, inverseOf(size + 3), inverseOf(fma(size, 2, 1)));

  constexpr Pair<T> kLn2 = Constants<T>::kShortLn2;
  const Nearest<T> n(size * size, -Constants<T>::kLog2E.high);
  const T r = fma(n.value, -kLn2.low, fma(-size, size, n.value * -kLn2.high));
  // The power of two is kept normal, so that only the last product rounds to a subnormal.
  constexpr int kRaise = kBias<T> / 2;
  const T power = timesPowerOfTwo<Gpu>(powerOfTwo<T>(kRaise), n.bits);
  const T tail = fma(scaled, fma(r * r, expTail(r), r), scaled) * power * powerOfTwo<T>(-kRaise);
  return x < 0 ? 2 - tail : tail;
}

template <class Gpu, class T>
DEVICE T normcdf(T x) {
  return normalDistribution(x, erfc<Gpu, T>);
}

}  // namespace cocl::math::refined
