// With `target.softDouble`, OpenCL C may not even name the type. After emulate-arithmetic, doubles are only moved, so
// each becomes the integer of its bits.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool holdsDoubles(const Type* type) { return type->getScalarType()->isDoubleTy(); }

Type* bitsFor(Type* type) {
  return holdsDoubles(type) ? type->getWithNewType(Type::getInt64Ty(type->getContext())) : type;
}

void retypeSignature(Function& old) {
  auto* type =
      FunctionType::get(bitsFor(old.getReturnType()), map_to_vector(old.getFunctionType()->params(), bitsFor), false);
  Function* function = moveBody(old, type);
  for (auto [from, to] : zip(old.args(), function->args())) {
    AttrBuilder attributes(old.getContext(), old.getAttributes().getParamAttrs(from.getArgNo()));
    function->addParamAttrs(to.getArgNo(), attributes.removeAttribute(Attribute::NoFPClass));
    from.mutateType(to.getType());
    from.replaceAllUsesWith(&to);
  }
  for (CallInst* call : callsTo(old)) {
    call->mutateFunctionType(type);
    call->setCalledFunction(function);
    call->setAttributes({});
  }
  old.eraseFromParent();
}

}  // namespace

void holdDoublesAsIntegers(Module& module, PassContext& context) {
  if (!context.target.softDouble) return;
  for (Instruction* instruction : collect(module)) {
    for (Use& operand : instruction->operands()) {
      if (!holdsDoubles(operand->getType())) continue;
      context.code.traits |= image::kEmulatesDouble;
      if (auto* constant = dyn_cast<Constant>(operand))
        operand = ConstantExpr::getBitCast(constant, bitsFor(operand->getType()));
    }
    if (!holdsDoubles(instruction->getType())) continue;
    context.code.traits |= image::kEmulatesDouble;
    if (isa<FPMathOperator>(instruction)) instruction->copyFastMathFlags(FastMathFlags());
    instruction->dropUnknownNonDebugMetadata();
    instruction->mutateType(bitsFor(instruction->getType()));
  }
  for (Function* function : definitions(module)) {
    if (any_of(function->getFunctionType()->subtypes(), holdsDoubles)) retypeSignature(*function);
  }
  for (BitCastInst* cast : collect<BitCastInst>(module)) {
    if (cast->getSrcTy() == cast->getDestTy()) replace(*cast, cast->getOperand(0));
  }
}

}  // namespace cocl
