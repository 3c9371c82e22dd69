// Runs checks as a program's kernels are run, but in a context of their own, which no fault of theirs outlives.
#pragma once

#include <string>

#include "runtime/device/device.h"
#include "runtime/launch/checks/suite.h"

namespace cocl::runtime::checks {

// Throws if the kernel does not build or run. The code is cudaErrorJitCompilerNotFound where the installation lacks the
// translator, beside which the kernels are kept.
std::vector<Words> run(Device& device, const Check& check, const image::Target& target);

// Says where they first differ. Empty if they do not.
std::string differenceOf(const std::vector<Words>& got, const std::vector<Words>& wanted);

}  // namespace cocl::runtime::checks
