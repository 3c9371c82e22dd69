// PTX as the translator's input. It includes no LLVM header.
#pragma once

#include "translator/translate.h"

namespace cocl {

struct PtxUnit {
  DeviceUnit code;
  uint32_t architecture = 0;
};

// A whole module as bitcode, which is then translated and linked like clang's. Throws ptx::ModuleError.
PtxUnit unitOfPtx(const image::PtxSource& source);

// For each function of the module that has an instruction which cannot be lowered, the message that says so.
// Throws ptx::ModuleError for what is wrong with the module as a whole.
std::vector<std::string> findUnusableFunctions(const image::PtxSource& source);

}  // namespace cocl
