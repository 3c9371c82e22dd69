// Spells arithmetic on vectors of threads; see vector/vectorize_threads.cpp. A vector of truths is one of ints, each -1
// or 0. Conversions are clang's, which need no function of the driver's library.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

// Whether the instruction is spelt here, and not as it would be for scalars.
bool isVectorArithmetic(const Instruction& instruction);

// `operands` are spelt already, in parentheses if they need them.
std::string spellVectorArithmetic(const Instruction& instruction, ArrayRef<std::string> operands);

}  // namespace cocl
