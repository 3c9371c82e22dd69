// Recognises kernels in which a warp rearranges an array in global memory, as a sort or a selection does.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// Whether the program's code computes a thread's lane number, and copies an element of a global array to another place
// in that array. Such code counts on lockstep even if it has no fence and nothing volatile.
bool movesElementsByLane(Module& module);

}  // namespace cocl
