// The hyperbolic functions.
#pragma once

#include "translator/library/math/refined/powers.h"

namespace cocl::math::refined {

// (exp(|x|) + sign * exp(-|x|)) / 2. An eighth of the exponential is finite up to where the result is not.
template <class Gpu, class T>
DEVICE T meanOfExponentials(T x, T sign) {
  constexpr Pair<T> kLn2 = Constants<T>::kLn2;
  constexpr T kOverflows = sizeof(T) == 4 ? 90 : 711;
  const T size = fabs(x) > kOverflows ? kOverflows : fabs(x);
  const Nearest<T> n(size, Constants<T>::kLog2E.high);
  const T eighth =
      expNearZero(fma(n.value, -kLn2.low, fma(n.value, -kLn2.high, size))) * timesPowerOfTwo<Gpu>(T{0.125}, n.bits);
  return fma(eighth, 4, reciprocal<Gpu>(eighth) * (sign / 16));
}

// In double this would miss the bound.
template <class Gpu>
DEVICE float cosh(float x) {
  return meanOfExponentials<Gpu>(x, 1.0F);
}

template <class Gpu, class T>
DEVICE T sinh(T x) {
  const T near = fma(x * x * sinhTail(x * x), fabs(x), fabs(x));
  return withSignOf<Gpu>(fabs(x) < 1 ? near : meanOfExponentials<Gpu, T>(x, -1), x);
}

template <class Gpu>
DEVICE float tanh(float x) {
  const float near = fma(x * x * tanhTail(x * x), fabs(x), fabs(x));
  const float far = fma(Gpu::reciprocal(Gpu::exp2(fabs(x) * (2 * Constants<float>::kLog2E.high)) + 1), -2, 1);
  return withSignOf<Gpu>(fabs(x) >= 0.875F ? far : near, x);
}

}  // namespace cocl::math::refined
