// A function that takes or returns a struct, a vector or an integer of odd width gets a pointer to a private variable
// instead. Later passes then split values within one function at a time.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool needsMemory(const Type* type) { return !type->isVoidTy() && !isScalarType(type); }

void rewriteCall(CallInst& call, Function& callee) {
  IRBuilder<> builder(&call);
  SmallVector<Value*> arguments(call.args());
  for (Value*& argument : arguments) {
    if (!needsMemory(argument->getType())) continue;
    AllocaInst* variable = createEntryAlloca(*call.getFunction(), argument->getType());
    builder.CreateStore(argument, variable);
    argument = variable;
  }
  const bool resultInMemory = needsMemory(call.getType());
  if (resultInMemory) arguments.push_back(createEntryAlloca(*call.getFunction(), call.getType()));
  Value* result = builder.CreateCall(&callee, arguments);
  replace(call, resultInMemory ? builder.CreateLoad(call.getType(), arguments.back()) : result);
}

void rewriteFunction(Function& old) {
  IRBuilder<> builder(old.getContext());
  const bool resultInMemory = needsMemory(old.getReturnType());
  SmallVector<Type*> parameters(old.getFunctionType()->params());
  std::ranges::replace_if(parameters, needsMemory, builder.getPtrTy());
  if (resultInMemory) parameters.push_back(builder.getPtrTy());
  Function* function =
      moveBody(old, FunctionType::get(resultInMemory ? builder.getVoidTy() : old.getReturnType(), parameters, false));

  builder.SetInsertPoint(function->front().getFirstNonPHIOrDbgOrAlloca());
  for (auto [from, to] : zip(old.args(), function->args())) {
    from.replaceAllUsesWith(needsMemory(from.getType()) ? builder.CreateLoad(from.getType(), &to) : cast<Value>(&to));
  }
  for (ReturnInst* exit : resultInMemory ? collect<ReturnInst>(*function) : SmallVector<ReturnInst*>()) {
    builder.SetInsertPoint(exit);
    builder.CreateStore(exit->getReturnValue(), function->getArg(old.arg_size()));
    replace(*exit, builder.CreateRetVoid());
  }
  for (CallInst* call : callsTo(old)) rewriteCall(*call, *function);
  old.eraseFromParent();
}

}  // namespace

void passCompositesInMemory(Module& module, PassContext& /*context*/) {
  for (Function* function : definitions(module)) {
    if (any_of(function->getFunctionType()->subtypes(), needsMemory)) rewriteFunction(*function);
  }
}

}  // namespace cocl
