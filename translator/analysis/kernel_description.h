// What the image says about a kernel, read from its IR.
#pragma once

#include "image/image.h"
#include "image/target.h"
#include "translator/ir/device_library.h"
#include "translator/ir/llvm.h"

namespace cocl {

// The layout of the kernel's CUDA parameters. Call it before lower-parameters.
std::vector<image::Parameter> parametersOf(const Function& kernel);
// The result includes the library's kernels that the module may launch.
std::vector<image::Kernel> describeKernels(Module& module, const DeviceLibrary& library);
// Whether an atomic has kHostScope. Call it before lower-atomics, which drops the scopes.
bool hasHostAtomics(Module& kernelModule);

// Whether the function only reads through the pointer, and keeps no copy of it.
bool isOnlyRead(const Argument& argument);

// These three are for a kernel that is ready to be printed; see image::kMayRestrict and image::kMayRestrictReads.
bool mayRestrictArguments(Module& kernelModule);
bool mayRestrictReadArguments(Module& kernelModule);
// Fills in everything except the source and the fields that passes have set.
void completeDescription(Module& kernelModule, const image::Target& target, image::KernelCode& code);

// A short C identifier that recalls the symbol's name in the source.
std::string readableName(StringRef symbol);

}  // namespace cocl
