#pragma once

#include "translator/vector/lane_shapes.h"

namespace cocl::vector {

// Puts a loop over vectors of threads in the place of the loop over threads, whose blocks become unreachable. The new
// loop is marked with `property`. Its variables are appended, and are left for the caller to promote.
void widenLoop(const LaneShapes& shapes, bool hasDouble, StringRef property, SmallVectorImpl<AllocaInst*>& variables);

}  // namespace cocl::vector
