// threadIdx, blockIdx, blockDim and gridDim are declared as variables, so that code may copy them and take their
// addresses. Before optimisation, reads of their fields become special registers. After it, a function that still uses
// an address gets a private copy, and is inlined so that the copy outlives any reference to it.
#include <llvm/IR/ReplaceConstant.h>

#include "translator/passes/passes.h"

namespace cocl {
namespace {

using Registers = std::array<Intrinsic::ID, 3>;
constexpr uint64_t kFieldBytes = 4;

Value* makePrivateCopy(Function& function, const Registers& registers) {
  IRBuilder<> builder(&*function.front().getFirstNonPHIOrDbgOrAlloca());
  AllocaInst* copy = createEntryAlloca(function, ArrayType::get(builder.getInt32Ty(), registers.size()));
  for (const auto [index, id] : enumerate(registers)) {
    builder.CreateStore(builder.CreateIntrinsic(id, {}), builder.CreateConstGEP1_64(builder.getInt32Ty(), copy, index));
  }
  function.addFnAttr(kMustInline);
  return copy;
}

void replaceAddresses(GlobalVariable& variable, const Registers& registers) {
  convertUsersOfConstantsToInstructions(&variable);
  DenseMap<Function*, Value*> copies;
  SmallVector<Instruction*> users;
  for (User* user : variable.users()) {
    if (auto* instruction = dyn_cast<Instruction>(user)) users.push_back(instruction);
  }
  for (Instruction* user : users) {
    Value*& copy = copies[user->getFunction()];
    if (!copy) copy = makePrivateCopy(*user->getFunction(), registers);
    user->replaceUsesOfWith(&variable, copy);
  }
}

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
  // What is left is constant, and will be private: neither a write nor a global address may be assumed.
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (!registersOfBuiltinVariable(variable.getName()) || variable.getAddressSpace() == kGenericSpace) continue;
    auto* generic = new GlobalVariable(module, variable.getValueType(), true, GlobalValue::ExternalLinkage, nullptr);
    generic->takeName(&variable);
    variable.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(generic, variable.getType()));
    variable.eraseFromParent();
  }
}

void lowerBuiltinAddresses(Module& module, PassContext& context) {
  lowerBuiltinReads(module, context);
  for (GlobalVariable& variable : module.globals()) {
    if (const auto registers = registersOfBuiltinVariable(variable.getName())) replaceAddresses(variable, *registers);
  }
}

}  // namespace cocl
