// What the driver is given to build a kernel's code.
#pragma once

#include "runtime/device/program.h"
#include "runtime/program/code_source.h"

namespace cocl::runtime {

// `facts` are those that the code was asked for. Throws if the device lacks something that the code needs.
KernelSource driverSourceOf(Device& device, const CodeSource& origin, const image::KernelCode& code,
                            const image::Target& target, const image::LaunchFacts& facts);

// Whether the code must not state its block, and needs a program for each size of dynamic shared memory; see
// Quirks::freezesLocalArguments.
bool hasFrozenLocalArguments(const Capabilities& device, const image::KernelCode& code,
                             const image::LaunchFacts& facts);

}  // namespace cocl::runtime
