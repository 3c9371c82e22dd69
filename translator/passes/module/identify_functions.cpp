// Records the identity of each function whose address is taken, from which lower-indirect-calls makes that address.
//
// A pointer to such a function may also come from another file that holds it. So if a call could go to it, it is kept
// for lower-indirect-calls, even if the optimiser removes all uses of its address here.
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "translator/analysis/function_identity.h"
#include "translator/passes/passes.h"

namespace cocl {

void identifyFunctions(Module& module, PassContext& /*context*/) {
  SmallPtrSet<const FunctionType*, 8> calledTypes;
  for (const CallInst* call : collect<CallInst>(module)) {
    if (call->isIndirectCall()) calledTypes.insert(call->getFunctionType());
  }
  FunctionIdentities identities(module);
  SmallVector<GlobalValue*> kept;
  for (Function* function : definitions(module)) {
    if (!function->hasAddressTaken() || function->hasFnAttribute(kFunctionIdentity)) continue;
    const FunctionIdentity identity = identities.of(*function);
    function->addFnAttr(kFunctionIdentity, utostr(identity.hash));
    if (!identity.isOwnedByModule && !isKernel(*function) && calledTypes.contains(function->getFunctionType()))
      kept.push_back(function);
  }
  if (!kept.empty()) appendToCompilerUsed(module, kept);
}

}  // namespace cocl
