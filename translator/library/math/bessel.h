// Bessel functions. Programs seldom call them, so they are summed from their series rather than fitted.
#pragma once

#include "translator/library/math/exponential.h"
#include "translator/library/math/trigonometric.h"

namespace cocl::math {

enum class Bessel : uint8_t { J, Y, I };

// From here on the asymptotic series reaches full precision, and below it the power series does in pairs.
template <class T>
inline constexpr int kAsymptotic = sizeof(T) == 4 ? 10 : 20;

// Abramowitz and Stegun 9.1.10, 9.1.11 and 9.6.10. The order is 0 or 1, here and below.
template <class T>
DEVICE T besselPowerSeries(Bessel kind, int order, T x) {
  const Pair<T> ratio = scaledBy(exactProduct(x, x), kind == Bessel::I ? 0.25 : -0.25);
  Pair<T> term = {order == 0 ? 1 : x / 2};
  Pair<T> harmonics = {static_cast<T>(order)};  // H(k) + H(k + order)
  Pair<T> sum = term;
  Pair<T> weighted = term * harmonics;
  for (int k = 1; k < 12 + 2 * x; ++k) {
    const Pair<T> inverse = Pair<T>{1} / Pair<T>{static_cast<T>(k * (k + order))};
    term = term * ratio * inverse;
    harmonics = harmonics + inverse * static_cast<T>(2 * k + order);
    sum = sum + term;
    weighted = weighted + term * harmonics;
  }
  if (kind != Bessel::Y) return sum.high;
  Pair<T> total = (logarithm<T>({x}) - Constants<T>::kLn2 + Constants<T>::kEuler) * sum - scaledBy(weighted, 0.5);
  if (order == 1) {
    if (x < powerOfTwo<T>(-kDigits<T>)) return -Constants<T>::kTwoOverPi.high / x;
    total = total - Pair<T>{1} / Pair<T>{x};
  }
  return (total * Constants<T>::kTwoOverPi).high;
}

// Beside a zero the power series cancels too much. Bessel's equation gives the Taylor series there from the slope.
template <class T>
DEVICE T besselBesideZero(int order, T z, T slope, T distance) {
  T terms[4] = {0, 0, 0, slope * distance};  // the last four, newest last
  T tail = 0;
  const T step = distance / z;
  for (int k = 0; k < kDigits<T> / 4; ++k) {
    const T older = distance * distance * (step * fma(step, terms[0], 2 * terms[1]) + terms[2]);
    const T next =
        -(step * ((k + 1) * (2 * k + 1) * terms[3] + step * (k * k - order) * terms[2]) + older) / ((k + 2) * (k + 1));
    terms[0] = terms[1];
    terms[1] = terms[2];
    terms[2] = terms[3];
    terms[3] = next;
    tail += next;
  }
  return fma(slope, distance, tail);
}

// Abramowitz and Stegun 9.2.5 to 9.2.10, and 9.7.1.
template <class T>
DEVICE T besselAsymptotic(Bessel kind, int order, T x) {
  const T sign = kind == Bessel::I ? 1 : -1;
  const auto ratio = [&](int k) { return static_cast<T>(4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k) / x; };
  T even = 1;
  T odd = 1;
  for (int k = 2 * kAsymptotic<T> - 2; k > 0; k -= 2) {
    even = fma(sign * ratio(k - 1) * ratio(k), even, 1);
    odd = fma(sign * ratio(k) * ratio(k + 1), odd, 1);
  }
  odd *= ratio(1);
  const Pair<T> rootPiX = sqrt(Pair<T>{x}) * scaledBy(Constants<T>::kHalfRootPi, 2);
  if (kind == Bessel::I) {
    const Exponential<T> growth = exponential<T>({x});
    return scale((growth.fraction() * orderedSum(even, -odd) * Constants<T>::kRootHalf / rootPiX).high,
                 growth.exponent);
  }
  // Each of the order and the second kind delays the phase x - pi / 4 by a quarter turn.
  Angle<T> phase = fromRadians(x);
  phase.quarters -= order + (kind == Bessel::Y ? 1 : 0);
  const auto [sine, cosine] = sineAndCosine(phase);
  return (((cosine + sine) * even - (sine - cosine) * odd) / rootPiX).high;
}

// For a finite, positive x.
template <class T>
DEVICE __attribute__((noinline)) T bessel(Bessel kind, int order, T x) {
  if (x >= kAsymptotic<T>) return besselAsymptotic(kind, order, kind == Bessel::I ? clamp(x, kExpLimit<T>) : x);
  if (kind != Bessel::I) {
    for (const Zero<T>& zero : Constants<T>::kBesselZeros[2 * static_cast<int>(kind) + order]) {
      const T distance = x - zero.position.high - zero.position.low;
      if (fabs(distance) < T{1} / 32) return besselBesideZero(order, zero.position.high, zero.slope, distance);
    }
  }
  return besselPowerSeries(kind, order, x);
}

// The upward recurrence, which is stable for Y, and for J while the order is below x.
template <class T>
DEVICE T besselUpwards(Bessel kind, int order, T x) {
  if (order < 2) return bessel(kind, order, x);
  T previous = bessel(kind, 0, x);
  T current = bessel(kind, 1, x);
  for (int k = 1; k < order && isFinite(current); ++k) {
    const T next = fma(2 * static_cast<T>(k) / x, current, -previous);
    previous = current;
    current = next;
  }
  return current;
}

template <class T>
DEVICE T jn(int order, T x) {
  const T size = fabs(x);
  if (order < 0 || isNan(x)) return kNan<T>;
  T value = order == 0 && x == 0 ? 1 : 0;
  if (isFinitePositive(size)) {
    const int stable = order < 2 || static_cast<T>(order) <= size ? order : static_cast<int>(size);
    value = besselUpwards(Bessel::J, stable, size);
    // Above that, the ratios J(k) / J(k - 1) come downwards from a continued fraction.
    T ratio = 0;
    const int64_t start = int64_t{order} + 20 + static_cast<int>(sqrt(40 * static_cast<T>(order)));
    for (int64_t k = start; stable < order && k > stable; --k) {
      ratio = size / fma(-size, ratio, static_cast<T>(2 * k));
      if (k <= order) value *= ratio;
    }
  }
  return order % 2 == 1 && signBit(x) ? -value : value;
}

template <class T>
DEVICE T yn(int order, T x) {
  if (order < 0 || !(x >= 0)) return kNan<T>;
  if (x == 0) return -kInfinity<T>;
  return isFinite(x) ? besselUpwards(Bessel::Y, order, x) : 0;
}

template <class T>
DEVICE T j0(T x) {
  return jn(0, x);
}
template <class T>
DEVICE T j1(T x) {
  return jn(1, x);
}
template <class T>
DEVICE T y0(T x) {
  return yn(0, x);
}
template <class T>
DEVICE T y1(T x) {
  return yn(1, x);
}
template <class T>
DEVICE T cyl_bessel_i0(T x) {
  return isNan(x) ? x : bessel(Bessel::I, 0, fabs(x));
}
template <class T>
DEVICE T cyl_bessel_i1(T x) {
  return isNan(x) ? x : copysign(bessel(Bessel::I, 1, fabs(x)), x);
}

}  // namespace cocl::math
