// Applies -prec-div=false and -prec-sqrt=false, which concern only float, as flags that lower-float-operations reads.
#include "translator/passes/passes.h"

namespace cocl {

void relaxDivision(Module& module, PassContext& context) {
  for (Instruction* instruction : collect(module)) {
    if (!instruction->getType()->isFloatTy()) continue;
    if (instruction->getOpcode() == Instruction::FDiv && !context.options.preciseDivision) {
      instruction->setHasAllowReciprocal(true);
      instruction->setHasApproxFunc(true);
    }
    if (isCallTo(*instruction, "llvm.sqrt.f32") && !context.options.preciseRoot) instruction->setHasApproxFunc(true);
  }
}

}  // namespace cocl
