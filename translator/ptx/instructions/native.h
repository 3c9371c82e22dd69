// Lets NVIDIA's compiler see an instruction as it was written, where its lowering would be slower.
#pragma once

#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {

// Ends the current block. A target with `ptx` runs the instruction itself and goes on at `done`; any other target goes
// to `lowered`.
void branchToNativeForm(const Operation& operation, Builder::Block lowered, Builder::Block done);

}  // namespace cocl::ptx
