// C++ leaves a shift by the width or more undefined. NVIDIA's hardware shifts all the bits out, and CUDA code such as
// `(1u << n) - 1` relies on it, whereas OpenCL C takes the amount modulo the width. So each shift gets NVIDIA's meaning
// before the optimiser can assume another. The optimiser removes the test wherever it knows the amount.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool hasPtxWidth(const Value& value) { return value.getType()->isIntegerTy(32) || value.getType()->isIntegerTy(64); }

Value* clamped(BinaryOperator& shift) {
  IRBuilder<> builder(&shift);
  Value* value = shift.getOperand(0);
  Value* amount = shift.getOperand(1);
  Value* largest = ConstantInt::get(shift.getType(), shift.getType()->getIntegerBitWidth() - 1);
  if (shift.getOpcode() == Instruction::AShr)
    return builder.CreateAShr(value, builder.CreateBinaryIntrinsic(Intrinsic::umin, amount, largest));
  Value* fits = builder.CreateICmpULE(amount, largest);
  return builder.CreateSelect(fits, builder.CreateBinOp(shift.getOpcode(), value, amount),
                              ConstantInt::get(shift.getType(), 0));
}

}  // namespace

void clampShifts(Module& module, PassContext& /*context*/) {
  for (BinaryOperator* shift : collect<BinaryOperator>(module)) {
    if (shift->isShift() && hasPtxWidth(*shift) && !isa<Constant>(shift->getOperand(1)))
      replace(*shift, clamped(*shift));
  }
}

}  // namespace cocl
