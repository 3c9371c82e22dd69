// Which of the translator's features a device reports.
#pragma once

#include "runtime/device/capabilities.h"

namespace cocl::runtime {

// The version of OpenCL C, as -cl-std takes it, for code that needs more than 1.2. Empty if the device has none.
std::string laterLanguageOf(const Capabilities& device);

// For Capabilities::features. The rest of `device` is complete.
image::Target reportedFeaturesOf(const Capabilities& device);

}  // namespace cocl::runtime
