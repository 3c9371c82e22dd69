#pragma once

#include "translator/passes/passes.h"
#include "translator/sync/analysis/uniformity.h"

namespace cocl {

enum class Scheduled : uint8_t { Nothing, Parts, Everything };

// Makes the block convergent at each sync point, or with `onSubGroups` only the warp at its own operations. Where it
// can it linearises the divergent code, and elsewhere it gives that to a scheduler. `warps` is the level at which a
// warp's lanes can be compared. Returns what it has scheduled; or, if that is more than `mostScheduled`, what it would
// have to.
Scheduled makeConvergent(Function& kernel, const PassContext& context, Level warps, bool onSubGroups,
                         Scheduled mostScheduled);

// The same without votes or a scheduler, for the forms that loop over threads. It does nothing unless all divergent
// sync points are reconvergence points outside divergent loops, whose results are unused.
void liftReconvergencePoints(Function& kernel, Level level);

}  // namespace cocl
