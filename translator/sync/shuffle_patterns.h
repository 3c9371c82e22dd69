// Most shuffles read at a fixed distance, which sub-groups do faster than a read from any lane.
#pragma once

#include "translator/ir/llvm.h"
#include "translator/library/sync/sync_operation.h"

namespace cocl {

struct RegularShuffle {
  ShufflePattern pattern;
  uint32_t number;
};

// Marks the shuffles that follow a pattern, if the kernel assumes a block of whole warps. A lane that reads itself
// instead then keeps its value without the shuffle's help.
void markRegularShuffles(Function& kernel, uint32_t subGroupWidth);
std::optional<RegularShuffle> asRegularShuffle(const CallInst& syncPoint);

}  // namespace cocl
