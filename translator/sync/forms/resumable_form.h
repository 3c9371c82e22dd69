#pragma once

#include "translator/passes/passes.h"

namespace cocl {

// Replaces all of the kernel's calls to __cocl_sync, wherever its threads are when they make them.
// It is right for any kernel, so it returns null.
const char* makeResumable(Function& kernel, const PassContext& context);

}  // namespace cocl
