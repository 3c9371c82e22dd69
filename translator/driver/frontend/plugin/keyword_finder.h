// Finds the dependent names that lack `template` or `typename`, all at once.
//
// Clang reports such a name only when it instantiates the function, and then gives up on that function and on all that
// it would have called. Repairing from its errors alone would take a compilation for nearly every name.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>

namespace cocl::driver {

// If the compilation fails, the consumer reports the findings of diagnostic_ids.def.
std::unique_ptr<clang::ASTConsumer> createKeywordFinder();

}  // namespace cocl::driver
