// Runs LLVM's optimiser once for all targets. Variadic functions are expanded first, since OpenCL C has none.
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {

void optimize(Module& module, PassContext& /*context*/) {
  if (any_of(definitions(module), [](const Function* function) { return function->isVarArg(); })) {
    expandVariadicFunctions(module);
  }
  runOptimizer(module);
}

}  // namespace cocl
