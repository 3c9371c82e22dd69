// Every operation on doubles that is left after lower-float-operations, on their bits.
#include "translator/library/emulation/ieee.h"

namespace cocl::ieee {
namespace {

using D = Binary64;
using F = Binary32;

constexpr uint64_t kOne = D::kBias * D::kUnit;
constexpr uint64_t kHalf = kOne - D::kUnit;
constexpr int kExtraBits = D::kFractionBits - F::kFractionBits;

DEVICE uint64_t product(uint32_t a, uint32_t b) { return uint64_t{a} * b; }

// Two steps of long division, with a reciprocal of 30 bits that errs low.
DEVICE __attribute__((always_inline)) uint64_t estimateQuotient(uint64_t a, uint64_t b) {
  const auto top = static_cast<uint32_t>(b >> 21);
  const auto rough = static_cast<uint32_t>(0x1.ffffep62F / static_cast<float>(top));
  const uint64_t shortfall = (uint64_t{1} << 63) - product(rough, top) - rough;
  const uint32_t inverse = rough + static_cast<uint32_t>(product(rough, shortfall >> 13) >> 50);  // 2^84 / b
  const uint64_t high = product(a >> 22, inverse) >> 36;
  const uint64_t rest = (a << 26) - (high * b);
  return (high << 27) + (product(rest >> 22, inverse) >> 35);
}

// A step of Newton's method for the inverse root, and then one for the root.
DEVICE __attribute__((always_inline)) uint64_t estimateRoot(uint64_t a) {
  const auto top = static_cast<uint32_t>(a >> 22);
  const auto rough = static_cast<uint32_t>(estimateRsqrt(static_cast<float>(top)) * 0x1p46F);
  const auto nearOne = static_cast<uint32_t>(product(product(rough, rough) >> 31, top) >> 31);
  const auto inverse = static_cast<uint32_t>(product(rough, (3U << 30) - nearOne) >> 31);  // 2^57 / sqrt(a)
  const auto high = static_cast<uint32_t>(product(top, inverse) >> 34);
  const auto rest = static_cast<int64_t>((a << 2) - product(high, high));
  return (uint64_t{high} << 26) + ((rest >> 2) * inverse >> 31);
}

enum class Direction : uint8_t { ToZero, Down, Up, ToEven, ToNearest };

template <Direction Towards>
DEVICE __attribute__((always_inline)) uint64_t roundToWhole(uint64_t x) {
  using enum Direction;
  const uint64_t sign = x & D::kSign;
  const uint64_t size = D::size(x);
  const bool outwards = Towards == (sign != 0 ? Down : Up);
  const int places = D::kBias + D::kFractionBits - static_cast<int>(size >> D::kFractionBits);
  if (places <= 0) return D::isNan(x) ? x | D::kQuiet : x;
  if (size < kOne) {
    const bool isOne =
        Towards == ToEven ? size > kHalf : (Towards == ToNearest ? size >= kHalf : outwards && size != 0);
    return sign | (isOne ? kOne : 0);
  }
  const uint64_t fraction = (uint64_t{1} << places) - 1;
  // Below 2 the exponent's lowest bit stands for the digit 1.
  const uint64_t half = (fraction >> 1) + (Towards == ToEven ? x >> places & 1 : 1);
  return (x + (Towards == ToEven || Towards == ToNearest ? half : (outwards ? fraction : 0))) & ~fraction;
}

DEVICE __attribute__((always_inline)) uint64_t fromMagnitude(uint64_t sign, uint64_t size) {
  if (size == 0) return 0;
  const int shift = __builtin_clzg(size);
  return D::round(sign, D::kBias + 63 - shift, shiftKeepingSticky(size << shift, 1));
}

// Orders numbers as integers, with both zeros alike.
DEVICE int64_t rankOf(uint64_t x) { return static_cast<int64_t>((x & D::kSign) != 0 ? D::kSign - x : x); }

}  // namespace

OUT_OF_LINE EMULATION(add.f64, uint64_t, add, uint64_t x, uint64_t y) { return D::add(x, y); }
OUT_OF_LINE EMULATION(multiply.f64, uint64_t, multiply, uint64_t x, uint64_t y) { return D::multiply(x, y); }
OUT_OF_LINE EMULATION(fma.f64, uint64_t, fma, uint64_t x, uint64_t y, uint64_t z) { return D::fma(x, y, z); }
OUT_OF_LINE EMULATION(divide.f64, uint64_t, divide, uint64_t x, uint64_t y) {
  return D::divide(x, y, estimateQuotient);
}
OUT_OF_LINE EMULATION(sqrt.f64, uint64_t, sqrt, uint64_t x) { return D::sqrt(x, estimateRoot); }

OUT_OF_LINE EMULATION(fmod.f64, uint64_t, fmod, uint64_t x, uint64_t y) { return D::fmod(x, y); }

EMULATION(ldexp.f64, uint64_t, ldexp, uint64_t x, int64_t exponent) {
  if (!D::isOrdinary(x)) return x;
  constexpr int64_t kLimit = 2 * D::kTopExponent;
  const D::Number a = D::normalize(x);
  const auto step = static_cast<int>(exponent > kLimit ? kLimit : (exponent < -kLimit ? -kLimit : exponent));
  return D::round(x & D::kSign, a.exponent + step, a.digits << D::kSpareBits);
}

EMULATION(trunc.f64, uint64_t, trunc, uint64_t x) { return roundToWhole<Direction::ToZero>(x); }
EMULATION(floor.f64, uint64_t, floor, uint64_t x) { return roundToWhole<Direction::Down>(x); }
EMULATION(ceil.f64, uint64_t, ceil, uint64_t x) { return roundToWhole<Direction::Up>(x); }
EMULATION(rint.f64, uint64_t, rint, uint64_t x) { return roundToWhole<Direction::ToEven>(x); }
EMULATION(round.f64, uint64_t, round, uint64_t x) { return roundToWhole<Direction::ToNearest>(x); }

EMULATION(unordered.f64, bool, areUnordered, uint64_t x, uint64_t y) { return D::isNan(x) || D::isNan(y); }
EMULATION(equal.f64, bool, isEqual, uint64_t x, uint64_t y) { return (x == y && !D::isNan(x)) || D::size(x | y) == 0; }
EMULATION(less.f64, bool, isLess, uint64_t x, uint64_t y) { return !areUnordered(x, y) && rankOf(x) < rankOf(y); }
EMULATION(less_or_equal.f64, bool, isLessOrEqual, uint64_t x, uint64_t y) {
  return !areUnordered(x, y) && rankOf(x) <= rankOf(y);
}

// As on NVIDIA's GPUs, -0 counts as less than +0.
EMULATION(fmin.f64, uint64_t, fmin, uint64_t x, uint64_t y) {
  return D::isNan(y) || isLess(x, y) ? x : (isEqual(x, y) ? x | y : y);
}
EMULATION(fmax.f64, uint64_t, fmax, uint64_t x, uint64_t y) {
  return D::isNan(y) || isLess(y, x) ? x : (isEqual(x, y) ? x & y : y);
}

EMULATION(from_f32.f64, uint64_t, widen, uint32_t x) {
  const uint64_t sign = uint64_t{x & F::kSign} << 32;
  if (F::size(x) == 0) return sign;
  if (F::size(x) >= F::kInfinity)
    return sign | D::kInfinity | uint64_t{x} << kExtraBits | (F::isNan(x) ? D::kQuiet : 0);
  const F::Number a = F::normalize(x);
  const auto exponent = static_cast<uint64_t>(a.exponent - F::kBias + D::kBias - 1);
  return sign | ((exponent << D::kFractionBits) + (uint64_t{a.digits} << kExtraBits));
}

EMULATION(to_f32.f64, uint32_t, narrow, uint64_t x) {
  const uint32_t sign = static_cast<uint32_t>(x >> 32) & F::kSign;
  if (D::isNan(x)) return sign | F::kInfinity | F::kQuiet | F::size(static_cast<uint32_t>(x >> kExtraBits));
  const D::Number a = D::unpack(x);
  return F::round(sign, a.exponent - D::kBias + F::kBias, F::upperWord(a.digits << D::kSpareBits));
}

EMULATION(from_unsigned.f64, uint64_t, fromUnsigned, uint64_t value) { return fromMagnitude(0, value); }
EMULATION(from_signed.f64, uint64_t, fromSigned, uint64_t value) {
  return fromMagnitude(value & D::kSign, (value & D::kSign) != 0 ? -value : value);
}

// Serves every integer type, since a number that does not fit may give anything.
EMULATION(to_integer.f64, uint64_t, toInteger, uint64_t x) {
  const D::Number a = D::unpack(x);
  const auto places = static_cast<uint32_t>(D::kBias + 63 - a.exponent);
  const uint64_t size = places < 64 ? a.digits << (D::kSpareBits + 1) >> places : 0;
  return (x & D::kSign) != 0 ? -size : size;
}

}  // namespace cocl::ieee
