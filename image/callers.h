// A function pointer is valid only in its own module, so a library's kernel cannot call a function of the program's.
// Instead the compiler gives each function that could be one of cuFFT's callbacks a kernel that calls it, its caller:
//
//   caller(void* data, const uint64_t* offsets, Element* values, uint64_t count, void* info)
//
// Thread i, if it is below `count`, loads values[i] from, or stores it at, offsets[i]. Null offsets stand for 0,
// 1, 2... The function also gets the block's dynamic shared memory. Objects hold these kernels, so this is a stored
// format.
#pragma once

#include <cstdint>
#include <string>

namespace cocl::image {

struct CallbackType {
  bool stores = false;
  bool isComplex = false;
  bool isDouble = false;
  bool operator==(const CallbackType&) const = default;
};

inline std::string callerName(CallbackType type, uint64_t functionAddress) {
  const char* element = type.isComplex ? (type.isDouble ? "z_" : "c_") : (type.isDouble ? "d_" : "r_");
  return std::string(type.stores ? "__cocl_store_" : "__cocl_load_") + element + std::to_string(functionAddress);
}

}  // namespace cocl::image
