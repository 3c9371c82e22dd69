#pragma once

#include "translator/vector/lane_shapes.h"

namespace cocl::vector {

// Whether the loop can be widened, and would then be clearly faster.
bool gainsFromVectors(const LaneShapes& shapes);

// The short loops over a warp's lanes, in a kernel that shuffles. Once they are unrolled, the driver knows which lane
// each shuffle reads, and keeps the warp's values in registers.
SmallPtrSet<const Loop*, 16> loopsWorthUnrolling(ArrayRef<LaneShapes> loops);

}  // namespace cocl::vector
