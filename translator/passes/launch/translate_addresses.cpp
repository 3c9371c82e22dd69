// Where the device has its copy of host memory at another address, pointers keep the values that the program knows, and
// only an access goes to the copy.
#include "translator/passes/passes.h"

namespace cocl {

void translateAddresses(Module& module, PassContext& context) {
  if (!context.facts.translatesAddresses) return;
  for (Instruction* access : collect(module)) {
    // The built-ins that take pointers are the atomics.
    if (!isa<LoadInst, StoreInst>(access) && !builtinOf(*access)) continue;
    for (Use& address : access->operands()) {
      Type* type = address->getType();
      if (!type->isPointerTy() || type->getPointerAddressSpace() != kGlobalSpace) continue;
      IRBuilder<> builder(access);
      address =
          callBuiltin(builder, Builtin::TranslateAddress, type, {declareContextVariable(module, kAddressMap), address});
    }
  }
}

}  // namespace cocl
