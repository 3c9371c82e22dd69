// Lowers the body of one function of a PTX module: its parameters, variables, calls and returns.
#pragma once

#include <optional>

#include "image/ptx/function_parser.h"
#include "image/ptx/symbol.h"

namespace llvm {
class GlobalObject;
}  // namespace llvm

namespace cocl::ptx {

struct DeclaredSymbol {
  const Symbol& symbol;
  llvm::GlobalObject* object = nullptr;
  Signature signature;  // of a function
};

// `module` has each symbol that the function's references lead to. Throws Error.
void lowerFunction(const DeclaredSymbol& function, const std::vector<DeclaredSymbol>& module,
                   std::optional<bool> hasPtx);

}  // namespace cocl::ptx
