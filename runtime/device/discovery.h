// Finding the OpenCL devices, and choosing those that a program sees.
#pragma once

#include <vector>

#include "runtime/device/capabilities.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {

inline constexpr const char* kHowToGetDevice =
    "no OpenCL device was found; install your GPU's OpenCL driver, or PoCL for the CPU (apt install pocl-opencl-icd)";

// Every device of every platform, best first; those that cannot be used come last.
std::vector<Capabilities> discoverDevices();

// Indices into `all`, in the order of CUDA's device numbers. Throws, with the cause, rather than choose none.
std::vector<size_t> chooseDevices(const std::vector<Capabilities>& all, const Settings& requested);

}  // namespace cocl::runtime
