// Lanes that exchange values through shared memory may have only `asm volatile("" ::: "memory")` between them, which
// leaves no trace in PTX. But the PTX's compiler has already kept in registers all that the source allowed. So a fence
// after each store keeps cocl's optimiser from going further, until the search for lockstep has seen every access.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// For each store that may be to shared memory.
void addStoreFences(Function& function);
void removeStoreFences(Module& module);

}  // namespace cocl
