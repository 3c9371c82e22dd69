// The inverses of the circular functions.
#pragma once

#include "translator/library/math/refined/steps.h"

namespace cocl::math::refined {

// rightAngles * pi / 2 + t + t * excess
template <class T>
DEVICE T arcFrom(T rightAngles, T t, T excess) {
  constexpr Pair<T> kRight = scaledBy(Constants<T>::kPi, 0.5);
  return fma(rightAngles, kRight.high, t) + fma(t, excess, rightAngles * kRight.low);
}

// The angle of (run, rise), or of (-run, rise) if `mirrored`. Neither is negative, and the greater is of moderate size.
template <class Gpu>
DEVICE float polarAngle(float rise, float run, bool mirrored) {
  const bool steep = rise > run;
  const float t = divide<Gpu>(steep ? run : rise, steep ? rise : run);
  const float z = t * t;
  const float arc = fma(z * wideAtanTail(z), t, t);
  const float base = steep ? Constants<float>::kPi.high / 2 : (mirrored ? Constants<float>::kPi.high : 0);
  return steep == mirrored ? base + arc : base - arc;
}

// A double's polynomial would be twice as long if the angle were not measured from the nearest axis or diagonal.
template <class Gpu>
DEVICE double polarAngle(double rise, double run, bool mirrored) {
  const bool steep = rise > run;
  const double lesser = steep ? run : rise;
  const double greater = steep ? rise : run;
  const bool diagonal = lesser > 0x1.a8p-2 * greater;
  const double slope = diagonal ? 1 : 0;
  const double t = divide<Gpu>(fma(-slope, greater, lesser), fma(slope, lesser, greater));
  const double fromAxis = steep ? 1 : (mirrored ? 2 : 0);
  const double fromDiagonal = mirrored ? 1.5 : 0.5;
  return arcFrom(diagonal ? fromDiagonal : fromAxis, negatedIfOdd(t, steep != mirrored), t * t * atanTail(t * t));
}

template <class Gpu, class T>
DEVICE T atan2(T y, T x) {
  T rise = fabs(y);
  T run = fabs(x);
  constexpr int kModerate = kBias<T> / 2;
  if (rarely(!hasExponentIn(rise + run, -kModerate, kModerate))) {
    if (isNan(rise + run)) return rise + run;
    const T factor = rise + run > 1 ? powerOfTwo<T>(-kModerate) : powerOfTwo<T>(kModerate);
    const bool isInfinite = rise == kInfinity<T> || run == kInfinity<T>;
    rise = isInfinite ? T(rise == kInfinity<T>) : rise * factor;
    run = isInfinite ? T(run == kInfinity<T>) : run * factor;
    if (rise == 0) run = 1;
  }
  return withSignOf<Gpu>(polarAngle<Gpu>(rise, run, signBit(x)), y);
}

template <class Gpu>
DEVICE float atan(float x) {
  const bool steep = fabs(x) > 1;
  const float t = steep ? Gpu::reciprocal(fabs(x)) : fabs(x);
  const float z = t * t;
  const float arc = fma(z * wideAtanTail(z), t, t);
  return withSignOf<Gpu>(steep ? Constants<float>::kPi.high / 2 - arc : arc, x);
}

template <class Gpu>
DEVICE double atan(double x) {
  return withSignOf<Gpu>(polarAngle<Gpu>(fabs(x) > 0x1p60 ? 0x1p60 : fabs(x), 1.0, false), x);
}

// asin(x) = t + t * excess. Beyond 1 / 2 that is acos(x) instead, which is 2 asin(sqrt((1 - x) / 2)).
template <class Gpu, class T>
struct Arcsine {
  DEVICE explicit Arcsine(T size) : isComplement(size > T{0.5}), t(size) {
    T z = size * size;
    if (isComplement) {
      z = fma(size, -0.5, 0.5);
      t = twiceRoot(z, Gpu::rsqrt(z + powerOfTwo<T>(-120)));
    }
    excess = z * asinTail(z);
  }

  bool isComplement;
  T t;
  T excess;
};

template <class Gpu, class T>
DEVICE T asin(T x) {
  constexpr Pair<T> kRight = scaledBy(Constants<T>::kPi, 0.5);
  const auto [isComplement, t, excess] = Arcsine<Gpu, T>(fabs(x));
  return withSignOf<Gpu>(isComplement ? (kRight.high - t) + fma(-t, excess, kRight.low) : fma(t, excess, t), x);
}

template <class Gpu, class T>
DEVICE T acos(T x) {
  const auto [isComplement, t, excess] = Arcsine<Gpu, T>(fabs(x));
  return arcFrom<T>(isComplement ? (x < 0 ? 2 : 0) : 1, isComplement ? withSignOf<Gpu>(t, x) : -x, excess);
}

}  // namespace cocl::math::refined
