// The order and shape of a function's control flow, as structured source would have it.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// The reachable blocks in the order of structured source: each after its forward predecessors, and each loop in one
// piece, before all that it exits to.
std::vector<BasicBlock*> structuredOrder(Function& function, const LoopInfo& loops);

// Whether every cycle has a single entry.
bool isReducible(Function& function);

}  // namespace cocl
