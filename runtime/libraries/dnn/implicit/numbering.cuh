// From the number of a point to its coordinates, without a division.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/libraries/dnn/windows.h"

namespace cocl::dnn::implicit {

// Divides numbers below 2^31 by multiplying, as in Granlund and Montgomery's "Division by invariant integers".
class Divisor {
 public:
  explicit Divisor(uint32_t value)
      : value_(value == 0 ? 1 : value),
        shift_(std::bit_width(value_ - 1)),
        factor_(static_cast<uint32_t>((((uint64_t{1} << shift_) - value_) << 32) / value_ + 1)) {}

  // Leaves the quotient in `number`.
  __device__ __forceinline__ int takeRemainder(int& number) const {
    const int quotient = static_cast<int>((__umulhi(number, factor_) + number) >> shift_);
    const int remainder = number - quotient * static_cast<int>(value_);
    number = quotient;
    return remainder;
  }

 private:
  uint32_t value_;
  uint32_t shift_;
  uint32_t factor_;
};

// Numbers the points of several samples, or the taps of a filter.
class Numbering {
 public:
  explicit Numbering(Point size) : d_(size.d), h_(size.h), w_(size.w) {}

  // Leaves the sample in `index`.
  __device__ __forceinline__ Point takePoint(int& index) const {
    const int w = w_.takeRemainder(index), h = h_.takeRemainder(index);
    return {d_.takeRemainder(index), h, w};
  }

 private:
  Divisor d_;
  Divisor h_;
  Divisor w_;
};

}  // namespace cocl::dnn::implicit
