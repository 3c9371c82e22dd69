// The forms that replace each sync point, in place, with code from the library.
#pragma once

#include "translator/sync/forms/form.h"

namespace cocl {

// Each returns null on success. Otherwise it returns why the form would be wrong or too slow to build, and the kernel
// must be discarded.

// Uses barriers and an exchange through local memory. The block must be convergent at every sync point.
Attempt lowerInPlace(Function& kernel, const PassContext& context);
// Uses sub-group operations. Each warp must be convergent at its warp operations, and the block at its barriers.
Attempt lowerToSubGroups(Function& kernel, const PassContext& context);

}  // namespace cocl
