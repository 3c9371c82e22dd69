// What lower-matrices asks of the form that a kernel gets later.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// The attribute of a kernel that is right only on sub-groups, with all lanes at each call of a function that has
// the attribute too.
inline constexpr StringLiteral kUsesMatrixUnit = "cocl.uses-matrix-unit";

// The attribute of a kernel that has the stand-ins of whole_warps.h.
inline constexpr StringLiteral kNeedsWarpLoops = "cocl.needs-warp-loops";

// Thrown if such a kernel gets a form that cannot promise that. It must be lowered again without Target::matrixUnits.
struct MatrixUnitIsUnusable : std::exception {};

}  // namespace cocl
