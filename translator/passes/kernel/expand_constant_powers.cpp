// LLVM expands pow only where one operation gives the result, as for a square. CUDA's bounds, 4 ulps for a float and 2
// for a double, leave room for a few more. No partial product overflows or vanishes unless the result does.
#include <llvm/IR/PatternMatch.h>

#include "translator/passes/passes.h"

namespace cocl {
namespace {

// Gives null for an exponent that has no such form.
Value* expand(IRBuilder<>& builder, Value* base, double exponent) {
  Type* type = base->getType();
  if (exponent == 1.5) {
    Value* power = builder.CreateFMul(base, builder.CreateUnaryIntrinsic(Intrinsic::sqrt, base));
    Value* isMinusInfinity = builder.CreateFCmpOEQ(base, ConstantFP::getInfinity(type, /*Negative=*/true));
    return builder.CreateSelect(isMinusInfinity, ConstantFP::getInfinity(type), power);
  }
  if (exponent != 3 && exponent != 4 && (exponent != 5 || !type->isFloatTy())) return nullptr;
  Value* square = builder.CreateFMul(base, base);
  if (exponent == 3) return builder.CreateFMul(square, base);
  Value* fourth = builder.CreateFMul(square, square);
  return exponent == 4 ? fourth : builder.CreateFMul(fourth, base);
}

}  // namespace

void expandConstantPowers(Module& module, PassContext& /*context*/) {
  for (IntrinsicInst* call : collect<IntrinsicInst>(module)) {
    const APFloat* exponent = nullptr;
    if (call->getIntrinsicID() != Intrinsic::pow ||
        !PatternMatch::match(call->getArgOperand(1), PatternMatch::m_APFloat(exponent)))
      continue;
    IRBuilder<> builder(call);
    if (Value* power = expand(builder, call->getArgOperand(0), exponent->convertToDouble())) replace(*call, power);
  }
}

}  // namespace cocl
