#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// A condition, and the value that it is known to have.
using Guard = std::pair<Value*, bool>;

// What holds whenever the block runs, from the nearest branch outwards. Each `and` is split into its parts.
SmallVector<Guard> guardsOf(const BasicBlock& block, const DominatorTree& dominators);

// What the branch at the end of `from` adds to that, on the way to `to`.
SmallVector<Guard> guardsOfEdge(const BasicBlock& from, const BasicBlock& to);

}  // namespace cocl
