// What the image says about a kernel, read from its IR.
#pragma once

#include "image/image.h"
#include "translator/ir/llvm.h"
#include "translator/translate.h"

namespace cocl {

// Before parameters are lowered.
std::vector<image::Parameter> parametersOf(const Function& kernel);
image::Kernel describeKernel(const Function& kernel);
// Before lowering, which drops the scopes.
bool hasHostAtomics(Module& kernelModule);
uint32_t staticSharedBytesOf(const Module& kernelModule);

// Of a finished kernel module: all but the source.
image::KernelCode describeCode(Module& kernelModule, image::Profile profile, const TranslateOptions& options);

// Only the kernel function of spilling code knows where its block is.
SmallSetVector<Function*, 8> functionsThatLocateTheBlock(Module& kernelModule);

// A short C identifier that recalls the symbol's name in the source.
std::string readableName(StringRef symbol);

}  // namespace cocl
