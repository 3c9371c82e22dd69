// The bytes that a thread reaches through a pointer, in a launch whose grid and block are rows. In a part of a joined
// kernel it is the `size` of a Pointer argument, packed.
#pragma once

#include <cstdint>

namespace cocl::image {

struct Reach {
  static constexpr uint32_t kMostElementBytes = 1024;
  // It holds only for a launch of up to so many threads, in which no index wraps.
  static constexpr uint32_t kMostThreads = 1U << 20;

  enum class Kind : uint8_t {
    Unknown,
    Start,    // the first `bytes`
    Own,      // the element of `bytes` whose index is the thread's in the grid
    Strided,  // that one, and others that are whole grids further on
  };
  Kind kind = Kind::Unknown;
  bool writes = false;
  uint32_t bytes = 0;

  [[nodiscard]] uint32_t packed() const { return bytes << 3 | (writes ? 4U : 0U) | static_cast<uint32_t>(kind); }
  static Reach unpack(uint32_t word) { return {static_cast<Kind>(word & 3), (word & 4) != 0, word >> 3}; }
};

}  // namespace cocl::image
