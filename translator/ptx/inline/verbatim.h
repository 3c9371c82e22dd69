// Blocks that mix warp operations with predicates were tuned by hand, and the optimiser only makes them longer.
#pragma once

#include <vector>

#include "translator/ptx/syntax/syntax.h"

namespace cocl::ptx {

// Whether the NVIDIA profile should run the statements as they are written. They touch nothing but their own registers
// and the operands of their asm statement.
bool isBestLeftVerbatim(const std::vector<Statement>& statements);

}  // namespace cocl::ptx
