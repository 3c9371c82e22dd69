// Reads the annotations that cocl's definitions of CUDA's qualifiers leave in clang's output.
#pragma once

#include "translator/support/llvm.h"

namespace cocl {

// Turns them into attributes, and removes them. A unit must be alone, as some units have no "device" annotations.
void applyAnnotations(Module& unit);

}  // namespace cocl
