// What the image says about a kernel, read from its IR.
#pragma once

#include "image/image.h"
#include "image/target.h"
#include "translator/ir/device_library.h"
#include "translator/ir/llvm.h"

namespace cocl {

// Before parameters are lowered.
std::vector<image::Parameter> parametersOf(const Function& kernel);
// Those of the library that the module may launch are among them.
std::vector<image::Kernel> describeKernels(Module& module, const DeviceLibrary& library);
// Before lowering, which drops the scopes.
bool hasHostAtomics(Module& kernelModule);

// These two are for a kernel that is ready to be printed.
bool mayRestrictArguments(Module& kernelModule);
// Fills in all but the source, and what passes have filled in already.
void completeDescription(Module& kernelModule, const image::Target& target, image::KernelCode& code);

// A short C identifier that recalls the symbol's name in the source.
std::string readableName(StringRef symbol);

}  // namespace cocl
