// The library is linked only when a kernel is launched, so that a stored program gains later targets and fixes. Until
// then the optimiser knows of a library function only what all targets' definitions have in common.
#include "translator/ir/linking.h"
#include "translator/passes/passes.h"

namespace cocl {

void declareLibrary(Module& module, PassContext& context) {
  for (Function& function : module) {
    if (!function.isDeclaration() || function.isIntrinsic() || !context.library.definitionOf(function)) continue;
    declareEffects(function, context.library.definitionsOf(function));
  }
  markPureCalls(module);
}

}  // namespace cocl
