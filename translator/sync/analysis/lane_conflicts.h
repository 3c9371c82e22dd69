#pragma once

#include "image/image.h"
#include "translator/sync/analysis/uniformity.h"

namespace cocl {

// What must be added to a kernel to keep the lanes of each warp in lockstep wherever the program could tell.
struct LaneConflicts {
  SmallSetVector<Instruction*, 8> reconvergencePoints;  // the lanes reconverge before each
  SmallVector<MemTransferInst*> copies;                 // and between the reads and writes of each
  // For each of these branches, the successor whose lanes must run before those of the other.
  SmallMapVector<BranchInst*, unsigned, 4> firstSuccessors;

  [[nodiscard]] bool empty() const { return reconvergencePoints.empty() && copies.empty(); }
};

// The search does not look into calls, and the control flow must be reducible.
// `ordering` is the set of masked operations that order the accesses of their participants.
LaneConflicts findLaneConflicts(Function& kernel, Level level, uint32_t ordering, const image::Image& image);

}  // namespace cocl
