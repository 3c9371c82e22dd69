// Arithmetic in any rounding direction, which OpenCL C has only for conversions. It works on the digits as integers.
#pragma once

#include "cocl/binary_format.h"
#include "translator/library/math/real.h"

namespace cocl::soft {

using __cocl::Rounding;
using __cocl::Unpacked;
using Wide = unsigned __int128;

template <class T>
using Format = std::conditional_t<sizeof(T) == 4, __cocl::Binary32, __cocl::Binary64>;

template <class T>
DEVICE bool isOrdinary(T x) {
  return x != 0 && math::isFinite(x);
}

// An ordinary number, with its leading digit in bit 62.
template <class T>
DEVICE Unpacked unpack(T x) {
  const Unpacked number = Format<T>::unpack(math::bitsOf(x));
  const int shift = __builtin_clzll(number.digits) - 1;
  return {number.negative, number.exponent - shift, number.digits << shift};
}

template <class T>
DEVICE T pack(Unpacked number, Rounding rounding) {
  return math::fromBits<T>(Format<T>::pack(number, rounding));
}

DEVICE inline Wide shiftKeepingSticky(Wide digits, int count) {
  if (count > 127) return digits != 0 ? 1 : 0;
  return digits >> count | (digits >> count << count != digits ? 1 : 0);
}

template <class T>
DEVICE __attribute__((noinline)) T fma(T x, T y, T z, Rounding rounding) {
  const bool downwards = rounding == __cocl::kDownwards;
  // Nothing is rounded here, but zeros that cancel give -0 when rounding down.
  if (!isOrdinary(x) || !isOrdinary(y) || !math::isFinite(z))
    return downwards ? -math::fma(-x, y, -z) : math::fma(x, y, z);

  const Unpacked a = unpack(x);
  const Unpacked b = unpack(y);
  Wide sum = Wide{a.digits} * b.digits;
  int exponent = a.exponent + b.exponent;
  bool negative = a.negative != b.negative;
  if (z != 0) {
    const Unpacked c = unpack(z);
    const int lead = c.exponent - 62 - exponent;
    const Wide addend = shiftKeepingSticky(Wide{c.digits} << 62, lead < 0 ? -lead : 0);
    sum = shiftKeepingSticky(sum, lead > 0 ? lead : 0);
    exponent += lead > 0 ? lead : 0;
    if (negative == c.negative) {
      sum += addend;
    } else {
      negative = sum == addend ? downwards : negative == (sum > addend);
      sum = sum > addend ? sum - addend : addend - sum;
    }
  }
  const int excess = 64 - __builtin_clzg(static_cast<uint64_t>(sum >> 64), 64);
  return pack<T>({negative, exponent + excess, static_cast<uint64_t>(shiftKeepingSticky(sum, excess))}, rounding);
}

template <class T>
DEVICE T add(T x, T y, Rounding rounding) {
  return fma<T>(x, 1, y, rounding);
}

template <class T>
DEVICE T sub(T x, T y, Rounding rounding) {
  return add(x, -y, rounding);
}

template <class T>
DEVICE T mul(T x, T y, Rounding rounding) {
  return isOrdinary(x) && isOrdinary(y) ? fma<T>(x, y, 0, rounding) : x * y;
}

// Division and the roots find this many digits, one at a time, and then a sticky one.
template <class T>
inline constexpr int kFoundDigits = math::kDigits<T> + 3;

template <class T>
DEVICE __attribute__((noinline)) T div(T x, T y, Rounding rounding) {
  if (!isOrdinary(x) || !isOrdinary(y)) return x / y;
  const Unpacked a = unpack(x);
  const Unpacked b = unpack(y);
  uint64_t rest = a.digits;
  uint64_t quotient = 0;
#pragma nounroll
  for (int i = 0; i < kFoundDigits<T>; ++i) {
    const bool fits = rest >= b.digits;
    quotient = (quotient | (fits ? 1 : 0)) << 1;
    rest = (fits ? rest - b.digits : rest) << 1;
  }
  return pack<T>({a.negative != b.negative, a.exponent - b.exponent - kFoundDigits<T>, quotient | (rest != 0 ? 1 : 0)},
                 rounding);
}

template <class T>
DEVICE T rcp(T x, Rounding rounding) {
  return div<T>(1, x, rounding);
}

template <class T>
DEVICE __attribute__((noinline)) T sqrt(T x, Rounding rounding) {
  if (!math::isFinitePositive(x)) return math::sqrt(x);
  const Unpacked a = unpack(x);
  uint64_t pending = a.digits << (a.exponent & 1);
  uint64_t rest = 0;
  uint64_t root = 0;
#pragma nounroll
  for (int i = 0; i < kFoundDigits<T>; ++i) {
    rest = rest << 2 | pending >> 62;
    pending <<= 2;
    const bool fits = rest > root << 2;
    if (fits) rest -= root << 2 | 1;
    root = root << 1 | (fits ? 1 : 0);
  }
  return pack<T>({false, (a.exponent >> 1) + 31 - kFoundDigits<T>, root << 1 | (rest != 0 ? 1 : 0)}, rounding);
}

}  // namespace cocl::soft
