// Exponentials, logarithms and powers.
#pragma once

#include "translator/library/math/exponential.h"
#include "translator/library/math/refined/steps.h"

namespace cocl::math::refined {

// Within this, exp(x) is a normal number.
template <class T>
inline constexpr T kNormalExp = sizeof(T) == 4 ? 86 : 707;

// fraction * 2^n, where n is the whole number nearest to some multiple of x. Below `normal` the result is a normal
// number, and from 1.5 times that it is zero or infinite.
template <class T>
DEVICE T scaleAnyhow(T fraction, Nearest<T> n, T x, T normal) {
  if (fabs(x) < normal * T{1.5}) return scale(fraction, n.asInteger());
  return x < 0 ? 0 : x + kInfinity<T>;
}

template <class Gpu>
DEVICE double scaleExponential(double fraction, Nearest<double> n, double x, double normal) {
  if (rarely(!isSmallerThan(x, normal))) return scaleAnyhow(fraction, n, x, normal);
  return timesPowerOfTwo<Gpu>(fraction, n.bits);
}

template <class T>
DEVICE T expNearZero(T r) {
  return fma(fma(expTail(r), r, 1), r, 1);
}

template <class Gpu>
DEVICE double exp(double x) {
  constexpr Pair<double> kLn2 = Constants<double>::kLn2;
  const Nearest<double> n(x, Constants<double>::kLog2E.high);
  return scaleExponential<Gpu>(expNearZero(fma(n.value, -kLn2.low, fma(n.value, -kLn2.high, x))), n, x,
                               kNormalExp<double>);
}

template <class Gpu>
DEVICE double exp2(double x) {
  const Nearest<double> n(x, 1);
  const double r = x - n.value;
  return scaleExponential<Gpu>(fma(exp2Tail(r), r, 1), n, x, 1020);
}

template <class Gpu>
DEVICE double exp10(double x) {
  constexpr Pair<double> kOfTwo = Constants<double>::kLog10Two;
  constexpr Pair<double> kLn10 = Constants<double>::kLn10;
  const Nearest<double> n(x, Constants<double>::kLog2Ten.high);
  const double r = fma(n.value, -kOfTwo.high, x);
  const double small = fma(n.value, -kOfTwo.low * kLn10.high, r * kLn10.low);
  return scaleExponential<Gpu>(expNearZero(fma(r, kLn10.high, small)), n, x, 307);
}

// x * 2^offset = (1 + excess) * 2^exponent, and log(1 + excess) = 2 atanh(s).
template <class Gpu, class T>
struct LogArgument {
  // For a normal, positive x.
  DEVICE LogArgument(T x, int offset) {
    const int whole = static_cast<int>(topOf(x) - topOf(Constants<T>::kRootHalf.high)) >> kExponentShift<T>;
    const T fraction = timesPowerOfTwo<Gpu>(x, -whole);
    exponent = static_cast<T>(whole + offset);
    excess = fraction - 1;
    inverse = reciprocal<Gpu>(fraction + 1);
    s = excess * inverse;
  }

  // log(1 + excess) - excess. As 2 s = excess - s * excess, the rounding of s costs little.
  [[nodiscard]] DEVICE T tail() const { return s * fma(s * s, atanhTail(s * s), -excess); }

  // What the rounding took from s.
  [[nodiscard]] DEVICE T sLow() const { return fma(-s, excess, fma(s, -2, excess)) * inverse; }

  T exponent;
  T excess;
  T inverse;  // of 2 + excess
  T s;
};

template <class Gpu, class Finish>
DEVICE __attribute__((always_inline)) double logarithmBy(double x, Finish finish) {
  int offset = 0;
  if (rarely(!isNormalPositive(x))) {
    if (!isFinitePositive(x)) return specialLog(x);
    x *= powerOfTwo<double>(kDigits<double>);
    offset = -kDigits<double>;
  }
  return finish(LogArgument<Gpu, double>(x, offset));
}

template <class Gpu>
DEVICE double log(double x) {
  return logarithmBy<Gpu>(x, [](auto of) {
    constexpr Pair<double> kLn2 = Constants<double>::kLn2;
    return fma(of.exponent, kLn2.high, of.excess + fma(of.exponent, kLn2.low, of.tail()));
  });
}

template <class Gpu>
DEVICE double log2(double x) {
  return logarithmBy<Gpu>(x, [](auto of) {
    constexpr Pair<double> kOfE = Constants<double>::kLog2E;
    return of.exponent + fma(of.excess, kOfE.high, fma(of.tail(), kOfE.high, of.excess * kOfE.low));
  });
}

template <class Gpu>
DEVICE double log10(double x) {
  return logarithmBy<Gpu>(x, [](auto of) {
    constexpr Pair<double> kOfTwo = Constants<double>::kShortLog10Two;
    constexpr Pair<double> kOfS = scaledBy(Constants<double>::kLog10E, 2);
    const double whole = of.exponent * kOfTwo.high;
    const double high = fma(of.s, kOfS.high, whole);
    const double lost = fma(of.exponent, kOfTwo.low, fma(of.s, kOfS.high, whole - high));
    const double z = of.s * of.s;
    const double rest = fma(of.s, fma(z * atanhTail(z), 0.5, kOfS.low / kOfS.high), of.sLow());
    return high + fma(rest, kOfS.high, lost);
  });
}

// The logarithm of a finite, positive number, with the further digits that pow loses by multiplying it: 6 for a float,
// and 11 for a double.
template <class Gpu, class T>
DEVICE __attribute__((always_inline)) Pair<T> longLogarithm(T x) {
  constexpr Pair<T> kLn2 = Constants<T>::kShortLn2;
  const bool subnormal = topOf(x) < topOf(powerOfTwo<T>(1 - kBias<T>));
  const LogArgument<Gpu, T> of(subnormal ? x * powerOfTwo<T>(kDigits<T>) : x, subnormal ? -kDigits<T> : 0);
  const T s = of.s;
  const T sLow = of.sLow();
  const T z = s * s;
  const T whole = of.exponent * kLn2.high;
  const T leading = fma(s, 2, whole);
  const T lost = fma(of.exponent, kLn2.low, fma(s, 2, whole - leading));
  if constexpr (sizeof(T) == 4) {
    return orderedSum(leading, fma(s, z * fineAtanhTail(z), fma(fma(z, sLow, sLow), 2, lost)));
  } else {
    constexpr Pair<T> kTwoThirds = Constants<T>::kTwoThirds;
    const T cube = z * s;
    const T cubeLow = fma(fma(s, s, -z), s, fma(z, s, -cube));
    const T high = fma(cube, kTwoThirds.high, leading);
    const T small = fma(cubeLow, kTwoThirds.high, fma(cube, kTwoThirds.high, leading - high) + lost);
    const T rest = fma(fma(fma(z, z, z), sLow, sLow), 2, small);
    return orderedSum(high, fma(cube, fma(z, atanhFarTail(z), kTwoThirds.low), rest));
  }
}

// pow(x, y), given what |x|^y is if x is finite and not zero.
template <class T>
DEVICE T withSpecialPowers(T x, T y, T size) {
  const T base = fabs(x);
  if (base == 0 || base == kInfinity<T>) size = (base == 0) == (y < 0) ? kInfinity<T> : 0;
  if (base == 1) size = 1;
  if (y == 0 || x == 1) return 1;
  if (isNan(x) || isNan(y) || (x < 0 && isFinite(x) && rint(y) != y)) return kNan<T>;
  return isOdd(y) ? copysign(size, x) : size;
}

// Before the last rounding the error is small enough that powers such as 10^2 are exact.
template <class Gpu, class T>
DEVICE T pow(T x, T y) {
  constexpr Pair<T> kLn2 = Constants<T>::kLn2;
  const Pair<T> logarithm = longLogarithm<Gpu>(fabs(x));
  const T product = logarithm.high * y;
  const T productLow = fma(logarithm.low, y, fma(logarithm.high, y, -product));
  const Nearest<T> n(product, Constants<T>::kLog2E.high);
  const T r = fma(n.value, -kLn2.high, product) + fma(n.value, -kLn2.low, productLow);
  const Pair<T> linear = orderedSum<T>(1, r);
  const T fraction = linear.high + fma(r * r, expTail(r), linear.low);
  if (rarely(!isNormalPositive(x) || !isSmallerThan(product, kNormalExp<T>)))
    return withSpecialPowers(x, y, scaleAnyhow(fraction, n, product, kNormalExp<T>));
  return timesPowerOfTwo<Gpu>(fraction, n.bits);
}

}  // namespace cocl::math::refined
