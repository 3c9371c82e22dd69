// Finds the asm statements that are better not lowered. Those that mix warp operations with predicates were tuned by
// hand, and the optimiser only makes them longer.
#pragma once

#include <vector>

#include "image/ptx/syntax.h"

namespace cocl::ptx {

// Whether a target with `ptx` should run the statements as they are written. If so, they touch nothing but their own
// registers and the operands of their asm statement.
bool isBestLeftVerbatim(const std::vector<Statement>& statements);

}  // namespace cocl::ptx
