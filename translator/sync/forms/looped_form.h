#pragma once

#include "translator/sync/forms/form.h"

namespace cocl {

// Makes one work-item run the whole block. All sync points must be in the kernel itself, and none may be a Suspend. It
// cannot fail, so it returns null.
Attempt loopOverThreads(Function& kernel, const PassContext& context);

// The same with a loop over warps around loops over lanes, for blocks whose x is a multiple of 32. Each warp must be
// convergent at its warp operations, and the block at its barriers. Otherwise it returns the reason, and the kernel
// must be discarded.
Attempt loopOverWarps(Function& kernel, const PassContext& context);

}  // namespace cocl
