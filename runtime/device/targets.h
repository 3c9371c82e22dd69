// The translator's target for a device.
#pragma once

#include "runtime/device/capabilities.h"

namespace cocl::runtime {

// The name of the profile that suits the device best.
std::string_view bestProfile(const Capabilities& device);

// That profile, with all else that the device has.
image::Target bestTarget(const Capabilities& device);

// The target for a profile that the user names. The portable one gets only the device's standard features, and any
// other gets its native ones too. Items after the profile's name have the last word. Throws std::invalid_argument if
// the text is malformed.
image::Target targetFor(const Capabilities& device, std::string_view profile);

bool canRun(const Capabilities& device, const image::Target& target);

}  // namespace cocl::runtime
