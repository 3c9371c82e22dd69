// What NVML's entry points share. They use only the driver API, which leaves the runtime's last error alone.
#pragma once

#include <functional>

// Each version of a function is defined under its own name.
#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <cuda.h>
#include <nvml.h>

#include <string_view>

#include "runtime/libraries/common/edge.h"

template <>
struct cocl::library::Edge<nvmlReturn_t> {
  static constexpr std::string_view kName = "NVML";
  static constexpr nvmlReturn_t kSuccess = NVML_SUCCESS;
  static constexpr nvmlReturn_t kOutOfMemory = NVML_ERROR_MEMORY;
  static constexpr nvmlReturn_t kInternalError = NVML_ERROR_UNKNOWN;
  static constexpr nvmlReturn_t kInvalidValue = NVML_ERROR_INVALID_ARGUMENT;
  static constexpr nvmlReturn_t kNotSupported = NVML_ERROR_NOT_SUPPORTED;
  static constexpr nvmlReturn_t kExecutionFailed = NVML_ERROR_UNKNOWN;
};

namespace cocl::nvml {

using library::at;
using library::require;
using library::unsupported;

bool isInitialized();

nvmlReturn_t query(const auto& body) noexcept {
  return isInitialized() ? library::guarded<nvmlReturn_t>(body) : NVML_ERROR_UNINITIALIZED;
}

inline void check(CUresult result) { library::check(static_cast<cudaError_t>(result)); }

unsigned deviceCount();
nvmlDevice_t handleOf(CUdevice device);
CUdevice deviceOf(nvmlDevice_t handle);
// The first device that matches. Throws NVML_ERROR_NOT_FOUND if none does.
nvmlDevice_t findDevice(const std::function<bool(nvmlDevice_t)>& matches);
unsigned attributeOf(nvmlDevice_t handle, CUdevice_attribute attribute);

void copyText(std::string_view text, char* buffer, unsigned length);

}  // namespace cocl::nvml
