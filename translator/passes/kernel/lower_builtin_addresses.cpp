// A function that still uses the address of threadIdx or its kin after optimisation gets a private copy, and is inlined
// so that the copy outlives any reference to it.
#include <llvm/IR/ReplaceConstant.h>

#include "translator/passes/passes.h"

namespace cocl {
namespace {

using Registers = std::array<Intrinsic::ID, 3>;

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

void lowerBuiltinAddresses(Module& module, PassContext& context) {
  lowerBuiltinReads(module, context);
  for (GlobalVariable& variable : module.globals()) {
    if (const auto registers = registersOfBuiltinVariable(variable.getName())) replaceAddresses(variable, *registers);
  }
}

}  // namespace cocl
