#pragma once

#include <cstdint>

namespace cocl::driver {

// Clang reads a CUDA source once for each side.
enum class Side : uint8_t { Device, Host };

}  // namespace cocl::driver
