// The branch conditions that are known to hold where a basic block runs.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// A condition, and the value that it is known to have.
using Guard = std::pair<Value*, bool>;

// The conditions that hold whenever the block runs, from the nearest branch outwards. A conjunction is split into its
// terms.
SmallVector<Guard> guardsOf(const BasicBlock& block, const DominatorTree& dominators);

// The conditions that hold on the edge from `from` to `to` because of the branch that ends `from`.
SmallVector<Guard> guardsOfEdge(const BasicBlock& from, const BasicBlock& to);

}  // namespace cocl
