#pragma once

#include "image/image.h"
#include "translator/ir/llvm.h"

namespace cocl {

// A whole OpenCL C 1.2 program, from a kernel module that has passed verify-subset.
std::string printKernel(Module& module, const image::KernelCode& description, const image::LaunchFacts& facts);

}  // namespace cocl
