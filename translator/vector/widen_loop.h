#pragma once

#include "translator/vector/lane_shapes.h"

namespace cocl::vector {

// Puts a loop over vectors of threads in the place of the loop over threads, whose blocks become unreachable. The new
// code's variables are appended, and are left for the caller to promote.
void widenLoop(const LaneShapes& shapes, unsigned width, bool hasDouble, SmallVectorImpl<AllocaInst*>& variables);

}  // namespace cocl::vector
