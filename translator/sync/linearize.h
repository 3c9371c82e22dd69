#pragma once

#include "translator/sync/closed_region.h"

namespace cocl {

// How a linearised region finds out whether any thread takes a path.
enum class Voting : uint8_t {
  None,     // it does not, so no loop in it may hold a sync point
  ByBlock,  // at a barrier
  ByWarp,   // with a ballot, where the path has no barrier
};

// Makes all threads that enter the region pass each of its sync points together. Those that did not reach one take part
// without effect. The region must be reducible and have a join, and each sync point must be alone in its basic block.
// Returns the variables that it made, for the caller to promote.
SmallVector<AllocaInst*> linearize(ClosedRegion region, Voting voting);

}  // namespace cocl
