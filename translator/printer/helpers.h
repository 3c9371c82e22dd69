#pragma once

#include "translator/ir/builtins.h"

namespace cocl {

// The OpenCL C function that a built-in's spelling calls. Empty if it needs none.
StringRef helperOf(Builtin builtin);

}  // namespace cocl
