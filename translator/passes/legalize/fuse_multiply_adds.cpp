// Most drivers fuse a multiplication and an addition only within one expression, and llvm.fmuladd is printed as one.
// Like nvcc, this pass fuses within a basic block even if the product has other uses, and of two products takes the one
// with fewer uses. A driver with Quirks::contractsAcrossStatements also fuses by itself, so there a product that must
// be rounded becomes a PTX instruction that cannot be fused.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// A product that `sum` may absorb, or null.
Instruction* fusibleProduct(const Instruction& sum, unsigned side) {
  auto* product = dyn_cast<Instruction>(sum.getOperand(side));
  const bool fusible = product && product->getOpcode() == Instruction::FMul && product->hasAllowContract() &&
                       product->getParent() == sum.getParent();
  return fusible ? product : nullptr;
}

void fuse(BinaryOperator& sum) {
  Instruction* left = fusibleProduct(sum, 0);
  Instruction* right = fusibleProduct(sum, 1);
  if (!left && !right) return;
  const bool takesLeft = left && (!right || left->getNumUses() <= right->getNumUses());
  Instruction* product = takesLeft ? left : right;

  IRBuilder<> builder(&sum);
  Value* factor = product->getOperand(0);
  Value* addend = sum.getOperand(takesLeft ? 1 : 0);
  if (sum.getOpcode() == Instruction::FSub) {
    Value*& subtracted = takesLeft ? addend : factor;
    subtracted = builder.CreateFNeg(subtracted);
  }
  replace(sum, builder.CreateIntrinsic(Intrinsic::fmuladd, sum.getType(), {factor, product->getOperand(1), addend}));
  if (product->use_empty()) product->eraseFromParent();
}

bool isSum(const User* user) { return is_contained({Instruction::FAdd, Instruction::FSub}, Operator::getOpcode(user)); }

bool mustBeRounded(const BinaryOperator& product) {
  return !product.hasAllowContract() || any_of(product.users(), [](const User* user) {
    return isSum(user) && !cast<Instruction>(user)->hasAllowContract();
  });
}

}  // namespace

void fuseMultiplyAdds(Module& module, PassContext& context) {
  SmallVector<BinaryOperator*> sums = collect<BinaryOperator>(module);
  erase_if(sums, [](const BinaryOperator* sum) { return !isSum(sum) || !sum->hasAllowContract(); });
  for (BinaryOperator* sum : sums) fuse(*sum);

  if (!context.target.quirks.contractsAcrossStatements) return;
  for (BinaryOperator* product : collect<BinaryOperator>(module)) {
    if (product->getOpcode() != Instruction::FMul || !mustBeRounded(*product)) continue;
    const bool isFloat = product->getType()->isFloatTy();
    if (!isFloat && context.target.softDouble) continue;
    IRBuilder<> builder(product);
    replace(*product,
            callPtx(builder, product->getType(), isFloat ? "mul.rn.f32 $0, $1, $2;" : "mul.rn.f64 $0, $1, $2;",
                    isFloat ? "=f,f,f" : "=d,d,d", {product->getOperand(0), product->getOperand(1)}));
  }
}

}  // namespace cocl
