// What the checks' kernels and the host's values for them both start from.
#pragma once

#include <cstdint>

namespace cocl::runtime::checks {

// Each thread leaves this many words. Those that it does not write stay zero.
inline constexpr uint32_t kWords = 16;

constexpr uint32_t inputOf(uint32_t thread) {
  const uint32_t mixed = (thread + 1) * 0x9E3779B9U;
  return (mixed ^ mixed >> 15) * 0x85EBCA6BU >> 1 ^ mixed;
}

// An element of one of several matrices. It is small, so that every type holds it and every sum is exact.
constexpr int elementOf(uint32_t matrix, uint32_t row, uint32_t column) {
  return static_cast<int>(inputOf(matrix << 10 | row << 5 | column) % 15) - 7;
}

}  // namespace cocl::runtime::checks
