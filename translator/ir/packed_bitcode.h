// LLVM modules as an image stores them: bitcode, compressed with zstd, in base64.
#pragma once

#include "image/image.h"
#include "translator/ir/llvm.h"

namespace cocl {

image::Bitcode pack(const Module& module);

// The bodies of functions are read only when they are needed. Throws image::FormatError with the cause.
std::unique_ptr<Module> unpack(const image::Bitcode& bitcode, LLVMContext& context);

}  // namespace cocl
