// The names that a module may use without defining them.
#pragma once

#include <string_view>

namespace cocl::ptx {

// The kernel_abi::GridState. A function refers to it by reading %envreg1 or %envreg2, as nvcc's grid barrier does.
inline constexpr std::string_view kGridStateName = "__cocl_grid_state";

// How the names of libdevice's functions start. The device library stands in for them.
inline constexpr std::string_view kLibdevicePrefix = "__nv_";

inline bool isProvided(std::string_view name) {
  return name == "vprintf" || name == "malloc" || name == "free" || name == "__assertfail" || name == kGridStateName ||
         name == "cudaCGGetIntrinsicHandle" || name == "cudaCGSynchronize" || name.starts_with(kLibdevicePrefix);
}

}  // namespace cocl::ptx
