// With `target.foldsZeros`, the driver's optimiser takes x + 0 for x, 0 - x for -x, and x * 0 for 0, which loses signs
// of zero and NaNs. So each constant zero is computed from a number that it does not know.
#include "translator/passes/passes.h"

namespace cocl {

void hideZeros(Module& module, PassContext& context) {
  if (!context.target.foldsZeros) return;
  for (Function* function : definitions(module)) {
    IRBuilder<> builder(&*function->front().getFirstNonPHIOrDbgOrAlloca());
    DenseMap<ConstantFP*, Value*> hidden;
    for (Instruction* instruction : collect(*function)) {
      for (Use& operand : instruction->operands()) {
        auto* zero = dyn_cast<ConstantFP>(operand);
        if (!zero || !zero->isZero() || zero->getType()->isVectorTy() || isa<FCmpInst>(instruction)) continue;
        Value*& replacement = hidden[zero];
        if (!replacement) {
          const APInt bits = zero->getValueAPF().bitcastToAPInt();
          Value* unknown = callBuiltin(builder, Builtin::UnknownZero, builder.getIntNTy(bits.getBitWidth()), {});
          replacement = builder.CreateBitCast(builder.CreateXor(unknown, bits), zero->getType());
        }
        operand = replacement;
      }
    }
  }
}

}  // namespace cocl
