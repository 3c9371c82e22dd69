// Arithmetic on 16-bit floats for a device that can only convert them. Float has over twice the digits of either
// format, so its own rounding does no harm to a sum or a product.
#pragma once

#include "translator/library/intrinsics/small_floats.h"

namespace cocl {

// `Format` has widen, narrow, narrowNumber and narrowNumbers for what is no NaN, multiplyAdd with one rounding to
// float, and needsCare, which holds at least for a float that lies halfway between two of the format's numbers.
template <class Format>
struct ThroughFloat {
  template <class Operation>
  DEVICE static uint16_t apply(Operation operation, uint16_t a, uint16_t b) {
    return Format::narrow(operation(Format::widen(a), Format::widen(b)));
  }
  template <class Operation>
  DEVICE static uint32_t apply(Operation operation, uint32_t a, uint32_t b) {
    return __cocl::onBothHalves([&](uint16_t x, uint16_t y) { return apply(operation, x, y); }, a, b);
  }

  // Rounding twice goes wrong only where the float lies halfway between two results, which is rare.
  DEVICE static uint16_t fma(uint16_t a, uint16_t b, uint16_t c) {
    const Sum sum(a, b, c);
    if (__builtin_expect(Format::needsCare(sum.rounded), 0)) return sum.narrowWithCare();
    return Format::narrowNumber(sum.rounded);
  }
  DEVICE static uint32_t fma(uint32_t a, uint32_t b, uint32_t c) {
    const Sum low(a, b, c);
    const Sum high(a >> 16, b >> 16, c >> 16);
    const int careful = int{Format::needsCare(low.rounded)} | int{Format::needsCare(high.rounded)};
    if (__builtin_expect(careful, 0)) return low.narrowWithCare() | uint32_t{high.narrowWithCare()} << 16;
    return Format::narrowNumbers(low.rounded, high.rounded);
  }

 private:
  struct Sum {
    DEVICE Sum(uint16_t a, uint16_t b, uint16_t c)
        : x(Format::widen(a)), y(Format::widen(b)), z(Format::widen(c)), rounded(Format::multiplyAdd(x, y, z)) {}

    [[nodiscard]] DEVICE uint16_t narrowWithCare() const {
      return Format::narrow(__cocl::roundedToOdd(x * y, z, rounded));
    }

    float x, y, z, rounded;
  };
};

}  // namespace cocl
