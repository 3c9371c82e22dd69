// The output of -cuda. Clang, and not the host compiler, compiles the host code of a CUDA source, so the C++ file is
// one asm declaration that holds the whole object.
#pragma once

#include <string>
#include <string_view>

#include "translator/driver/support/text.h"

namespace cocl::driver {

// The options that make clang write assembly that gcc's assembler takes.
Strings assemblyAction();

std::string sourceHolding(std::string_view assembly);

}  // namespace cocl::driver
