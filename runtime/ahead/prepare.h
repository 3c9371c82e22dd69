// Puts into the caches what a launch of a kernel will need, without running it.
#pragma once

#include "runtime/launch/launch_outline.h"
#include "runtime/program/module.h"

namespace cocl::runtime {

// Call it before the settings are first read, in a process that is only to prepare kernels.
void useSettingsForPreparing();

// Whether the device first checks the fast paths that the code uses, as it would before a launch.
enum class FastPaths : uint8_t { Unchecked, Checked };

// Both throw, with the cause, if such a launch would fail.
void buildKernelAhead(Device& device, const std::shared_ptr<Function>& function, const LaunchOutline& outline,
                      FastPaths fastPaths);
// This starts no driver. The target must have native warps.
void translateKernelAhead(const CodeSource& source, const image::Target& target, const LaunchOutline& outline);

}  // namespace cocl::runtime
