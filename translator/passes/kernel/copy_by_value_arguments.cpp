// A `byval` argument is a pointer with a hidden copy. This makes the copy explicit, in the callee. Kernels are left to
// lower-parameters.
#include "translator/passes/passes.h"

namespace cocl {

void copyByValueArguments(Module& module, PassContext& /*context*/) {
  for (Function* function : definitions(module)) {
    if (isKernel(*function)) continue;
    for (Argument& argument : function->args()) {
      if (!argument.hasByValAttr()) continue;
      copyOnEntry(argument);

      // The attributes that were inferred for the hidden copy do not hold for the caller's object.
      const unsigned index = argument.getArgNo();
      function->setAttributes(function->getAttributes().removeParamAttributes(module.getContext(), index));
      function->removeFnAttr(Attribute::Memory);
      for (CallInst* call : callsTo(*function)) {
        call->setAttributes(call->getAttributes().removeParamAttributes(module.getContext(), index));
        call->setTailCall(false);
      }
    }
  }
}

}  // namespace cocl
