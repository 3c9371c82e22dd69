#pragma once

#include "translator/passes/passes.h"

namespace cocl {

// Replaces all of the kernel's sync points, however divergent its threads are at them. This form is right for any
// kernel, so it always returns null.
const char* makeResumable(Function& kernel, const PassContext& context);

}  // namespace cocl
