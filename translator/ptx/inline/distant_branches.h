// Branches from one asm statement to a label in another.
#pragma once

#include <vector>

#include "translator/ptx/instructions/statements.h"

namespace llvm {
class CallInst;
}  // namespace llvm

namespace cocl::ptx {

// Adds the jumps between all the asm statements of one function, and says for each what its own lowering must add.
std::vector<Crossings> connectDistantBranches(const std::vector<llvm::CallInst*>& calls);

}  // namespace cocl::ptx
