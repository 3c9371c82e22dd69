#pragma once

#include "image/image.h"
#include "translator/sync/analysis/uniformity.h"

namespace cocl {

// What keeps the lanes of each warp in lockstep, wherever that could show.
struct LaneConflicts {
  SmallSetVector<Instruction*, 8> meetings;  // they must meet before each of these
  SmallVector<MemTransferInst*> copies;      // and between the reads and the writes of these
  // Branches whose lanes must take this successor before the others take theirs.
  SmallMapVector<BranchInst*, unsigned, 4> firstWays;

  [[nodiscard]] bool empty() const { return meetings.empty() && copies.empty(); }
};

// It does not look into calls, and needs every cycle to have a single entry.
LaneConflicts findLaneConflicts(Function& kernel, Level level, const image::Image& image);

}  // namespace cocl
