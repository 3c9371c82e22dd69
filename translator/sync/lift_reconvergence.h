#pragma once

#include "translator/sync/analysis/uniformity.h"

namespace cocl {

// Moves reconvergence points out of divergent branches, if the threads are then convergent at every sync point of the
// kernel. Otherwise it changes nothing. The kernel must have a single return.
void liftReconvergencePoints(Function& kernel, Level level);

}  // namespace cocl
