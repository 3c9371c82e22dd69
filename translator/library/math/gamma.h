// The gamma function and its logarithm.
#pragma once

#include "translator/library/math/exponential.h"
#include "translator/library/math/trigonometric.h"

namespace cocl::math {

template <class T>
DEVICE Pair<T> magnitude(Pair<T> x) {
  return x.high < 0 ? -x : x;
}

// log |gamma(x)|, for an x that is no pole and whose result does not overflow.
template <class T>
DEVICE __attribute__((noinline)) Pair<T> logGamma(T x) {
  const T size = fabs(x);
  if (size < 8) {
    // gamma(x + 1) = x gamma(x) leads to 2 + t, where |t| <= 1 / 2.
    const T whole = rint(x);
    const T t = x - whole;
    const int steps = static_cast<int>(whole) - 2;
    Pair<T> product = {1};
    for (int k = steps < 0 ? steps : 0; k < (steps < 0 ? 0 : steps); ++k) product = product * exactSum<T>(t, k + 2);
    const Pair<T> nearTwo = (-Constants<T>::kEuler + 1 + t * lgammaTail(t)) * t;
    return nearTwo + scaledBy(logarithm(magnitude(product)), steps < 0 ? -1 : 1);
  }
  const Pair<T> stirling = (logarithm<T>({size}) + -1) * exactSum<T>(size, -0.5) +
                           (Constants<T>::kHalfLogTwoPi + -0.5 + stirlingTail(1 / (size * size)) / size);
  if (x > 0) return stirling;
  // gamma(x) gamma(-x) = -pi / (x sin(pi x))
  return Constants<T>::kLogPi - logarithm(magnitude(sineAndCosine(fromHalfTurns(x)).sine * x)) - stirling;
}

template <class T>
DEVICE T lgamma(T x) {
  if (x <= 0 && rint(x) == x) return kInfinity<T>;
  if (!(x < powerOfTwo<T>(2 * kDigits<T>))) return x * (log(x) - 1);
  return logGamma(x).high + 0;
}

template <class T>
DEVICE T tgamma(T x) {
  if (x == 0) return 1 / x;
  if (isNan(x) || (x < 0 && rint(x) == x)) return kNan<T>;
  const T size = exponential(logGamma(x < 200 ? x : 200)).value();
  return x < 0 && isOdd(__builtin_elementwise_floor(x)) ? -size : size;
}

}  // namespace cocl::math
