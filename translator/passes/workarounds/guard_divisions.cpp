// A GPU gives some value for an integer division by zero, or one that overflows. With Quirks::trapsOnDivision, as on
// x86, it would end the program, so there such a division gets the divisor 1.
#include "translator/passes/passes.h"

namespace cocl {

void guardDivisions(Module& module, PassContext& context) {
  if (!context.target.quirks.trapsOnDivision) return;
  for (BinaryOperator* division : collect<BinaryOperator>(module)) {
    if (!division->isIntDivRem() || isSafeToSpeculativelyExecute(division)) continue;
    IRBuilder<> builder(division);
    Value* divisor = division->getOperand(1);
    Type* type = divisor->getType();
    Value* traps = builder.CreateIsNull(divisor);
    if (is_contained({Instruction::SDiv, Instruction::SRem}, division->getOpcode())) {
      Value* isLeast = builder.CreateICmpEQ(division->getOperand(0),
                                            builder.getInt(APInt::getSignedMinValue(type->getIntegerBitWidth())));
      traps = builder.CreateOr(
          traps, builder.CreateAnd(builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type)), isLeast));
    }
    division->setOperand(1, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
  }
}

}  // namespace cocl
