#pragma once

#include "translator/sync/analysis/uniformity.h"

namespace cocl {

// The sync points at which a thread may have to wait for a partner that, in the order of the source, comes later or
// goes to another sync point. Only a scheduler can serve those. `warps` is the level at which a warp's lanes can be
// compared. The kernel must be reducible, and each sync point must be alone in its basic block.
SmallVector<CallInst*> findPointsWithLatePartners(Function& kernel, Level warps);

// Puts each arm of a branch that leads to no sync point before the other arm, in the order of the source. Its threads
// have then ended when the others wait for them.
void putEndingArmsFirst(Function& kernel);

}  // namespace cocl
