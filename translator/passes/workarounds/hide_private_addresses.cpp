// With Quirks::losesPrivateAddresses, the driver's vectoriser assumes that a private address which was cast to an
// integer is the same in every thread. Passing the address through a volatile variable stops that.
#include "translator/passes/passes.h"

namespace cocl {

void hidePrivateAddresses(Module& module, PassContext& context) {
  if (!context.target.quirks.losesPrivateAddresses) return;
  for (PtrToIntInst* cast : collect<PtrToIntInst>(module)) {
    if (cast->getPointerAddressSpace() != kPrivateSpace) continue;
    IRBuilder<> builder(cast);
    Value* bits = callBuiltin(builder, Builtin::HidePrivateAddress, builder.getInt64Ty(), cast->getPointerOperand());
    replace(*cast, builder.CreateTrunc(bits, cast->getType()));
  }
}

}  // namespace cocl
