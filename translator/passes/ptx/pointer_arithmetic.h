// Computes as pointers the integers that are based on one; see analysis/address_origins.h.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

enum class Addresses : uint8_t {
  Short,  // those that an access extends from their low half, in local and constant memory
  All,
};

// Returns whether a conversion from an integer to a pointer has gone. It leaves dead code.
bool restorePointerArithmetic(Function& function, Addresses which);

}  // namespace cocl
