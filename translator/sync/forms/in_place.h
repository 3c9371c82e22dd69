// The forms in which each wait becomes library code where it stands.
#pragma once

#include "translator/passes/passes.h"

namespace cocl {

// Each returns why the form would be wrong or too slow to build, and then leaves the kernel of no use; or else null.

// Barriers and an exchange through local memory, for a block that reaches each wait together.
const char* lowerInPlace(Function& kernel, const PassContext& context);
// Sub-group operations, where each warp reaches its operations together and the block its barriers.
const char* lowerToSubGroups(Function& kernel, const PassContext& context);

}  // namespace cocl
