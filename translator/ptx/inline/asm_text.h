// The PTX that asm statements hold.
#pragma once

#include <vector>

#include "image/ptx/syntax.h"

namespace llvm {
class CallInst;
class Function;
}  // namespace llvm

namespace cocl::ptx {

// In the order of the source.
std::vector<llvm::CallInst*> asmCallsIn(llvm::Function& function);

// Throws Error.
std::vector<Statement> parseAsm(const llvm::CallInst& call);
// For a look ahead, which leaves errors to the lowering.
std::vector<Statement> parseAsmOrNothing(const llvm::CallInst& call);

}  // namespace cocl::ptx
