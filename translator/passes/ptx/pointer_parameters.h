// Finds the 64-bit parameters of PTX functions that are pointers.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

enum class Evidence : uint8_t {
  Certain,  // the function uses it, plus at most a constant, as an address
  Likely,   // it is the only term of an address that is not computed as an index is
};

// Gives each such parameter, or field of a kernel's parameter, a pointer's type. That replaces the function. Returns
// whether there was one.
bool retypePointerParameters(Function& function, Evidence evidence);

// Makes `restrict` each pointer parameter through which the kernel only reads memory that nothing writes.
void restrictReadOnlyParameters(Function& kernel);

}  // namespace cocl
