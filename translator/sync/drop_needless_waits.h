#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// Removes the sync points of a warp that only order accesses, where there are none to order. The warp must be
// convergent at all of them. `separators` is the set of operations that order accesses in the kernel's form.
void dropNeedlessWaits(Function& kernel, uint32_t separators);

}  // namespace cocl
