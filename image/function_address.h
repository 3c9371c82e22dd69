// The number that stands for a function in device code, since OpenCL C has no function pointers.
#pragma once

#include <cstdint>

namespace cocl::image {

// Keeps the low bit clear, which in a pointer to a member function says "virtual".
inline constexpr uint64_t kAddressStep = 16;

// Addresses have 47 bits like real ones, and are far from 16, 32..., which images of version 1 use.
constexpr uint64_t addressForIdentity(uint64_t hash) {
  constexpr uint64_t kLeastAddress = uint64_t{1} << 46;
  return kLeastAddress + (hash * kAddressStep % kLeastAddress);
}

}  // namespace cocl::image
