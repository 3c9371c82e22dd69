// threadIdx, blockIdx, blockDim and gridDim are declared as variables, so that code may copy them and take their
// addresses. Reads of their fields become special registers.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr uint64_t kFieldBytes = 4;

}  // namespace

void lowerBuiltinReads(Module& module, PassContext& /*context*/) {
  for (LoadInst* load : collect<LoadInst>(module)) {
    APInt offset(64, 0);
    const Value* base =
        load->getPointerOperand()->stripAndAccumulateConstantOffsets(load->getDataLayout(), offset, true);
    if (!isa<GlobalVariable>(base) || !load->getType()->isIntegerTy(32) || offset.urem(kFieldBytes) != 0) continue;
    const auto registers = registersOfBuiltinVariable(base->getName());
    const uint64_t field = offset.getZExtValue() / kFieldBytes;
    if (registers && field < registers->size())
      replace(*load, IRBuilder<>(load).CreateIntrinsic((*registers)[field], {}));
  }
  // The remaining uses take the variable's address, and lower-builtin-addresses will give them a private copy. So the
  // variable becomes constant and generic, or the optimiser would allow for writes to it and assume that it is in
  // global memory.
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (!registersOfBuiltinVariable(variable.getName()) || variable.getAddressSpace() == kGenericSpace) continue;
    auto* generic = new GlobalVariable(module, variable.getValueType(), true, GlobalValue::ExternalLinkage, nullptr);
    generic->takeName(&variable);
    variable.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(generic, variable.getType()));
    variable.eraseFromParent();
  }
}

}  // namespace cocl
