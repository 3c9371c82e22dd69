#pragma once

#include "translator/vector/lane_shapes.h"

namespace cocl::vector {

// Whether the loop can be widened, and would then be clearly faster.
bool gainsFromVectors(const LaneShapes& shapes);

}  // namespace cocl::vector
