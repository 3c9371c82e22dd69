// Sizes and addresses.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/support/error.h"

namespace cocl::runtime {

using Address = uint64_t;

inline constexpr size_t kKiB = size_t{1} << 10;
inline constexpr size_t kMiB = size_t{1} << 20;

inline Address addressOf(const void* pointer) { return reinterpret_cast<Address>(pointer); }
inline void* pointerTo(Address address) { return reinterpret_cast<void*>(address); }

constexpr size_t divideUp(size_t value, size_t divisor) { return value / divisor + (value % divisor != 0 ? 1 : 0); }
constexpr size_t roundUp(size_t value, size_t multiple) { return divideUp(value, multiple) * multiple; }

// a * b + c for sizes that come from the program. Throws `overflow` if the result does not fit.
inline size_t multiplyAdd(size_t a, size_t b, size_t c = 0, cudaError_t overflow = cudaErrorInvalidValue) {
  size_t result = 0;
  require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result), overflow);
  return result;
}

}  // namespace cocl::runtime
