// Reads clang's output for one source file.
#pragma once

#include <llvm/IR/Module.h>

namespace cocl {

// Finishes and verifies a module that was opened lazily, as LLVM aborts at a broken function if it reads all at once.
// The annotations that CUDA's qualifiers left become attributes.
llvm::Error materializeUnit(llvm::Module& unit);

}  // namespace cocl
