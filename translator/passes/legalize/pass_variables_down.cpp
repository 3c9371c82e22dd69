// OpenCL C 1.2 lets only a kernel declare shared arrays or receive memory from the runtime. So each variable that is
// left becomes an argument of every function that needs it, and the runtime's become arguments of the kernel as well.
#include "image/kernel_abi.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

using Variables = SmallVector<GlobalVariable*>;

void replaceWithin(Function& function, GlobalVariable& variable, Value& replacement) {
  variable.replaceUsesWithIf(&replacement, [&](const Use& use) {
    const auto* user = dyn_cast<Instruction>(use.getUser());
    return user && user->getFunction() == &function;
  });
}

void passDown(Module& module, const MapVector<Function*, Variables>& needs) {
  SmallVector<std::tuple<Function*, unsigned, const Variables*>> rewritten;
  for (const auto& [old, variables] : needs) {
    if (isKernel(*old)) continue;
    Function* function = appendParameters(
        *old, map_to_vector(variables, [](GlobalVariable* variable) -> Type* { return variable->getType(); }));
    for (CallInst* call : callsTo(*old)) {
      SmallVector<Value*> arguments(call->args());
      append_range(arguments, variables);
      replace(*call, IRBuilder<>(call).CreateCall(function, arguments));
    }
    rewritten.emplace_back(function, old->arg_size(), &variables);
    module.getFunctionList().erase(old);
  }
  for (const auto& [function, first, variables] : rewritten) {
    for (const auto [index, variable] : enumerate(*variables))
      replaceWithin(*function, *variable, *function->getArg(first + index));
  }
}

// NVIDIA's driver aligns a shared array from the end of the 1 KiB that it keeps for itself. So an array that needs more
// alignment is padded and aligned by hand. Without `target.shortSharedAddresses`, pool-shared-memory has already moved
// such arrays.
void padAlignedSharedArray(Function& kernel, GlobalVariable& array) {
  const Align wanted = array.getAlign().valueOrOne();
  if (array.isDeclaration() || wanted <= 1024) return;
  Module& module = *kernel.getParent();
  Type* type =
      byteArrayType(module.getContext(), bytesOf(module, array.getValueType()) + wanted.value() - kWidestAccess);
  auto* padded = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, PoisonValue::get(type), "",
                                    &array, GlobalValue::NotThreadLocal, kSharedSpace);
  padded->setAlignment(Align(kWidestAccess));
  IRBuilder<> builder(&*kernel.front().getFirstNonPHIOrDbgOrAlloca());
  replaceWithin(kernel, array, *alignUp(builder, padded, wanted));
  expandConstantExpressions(kernel);
  array.eraseFromParent();
}

void receiveFromRuntime(Function& old, Variables variables) {
  erase_if(variables, [](const GlobalVariable* variable) { return !variable->isDeclaration(); });
  SmallVector<Type*> types;
  for (GlobalVariable* variable : variables) {
    if (!findContextVariable(variable->getName())) internalError("a variable has no place", variable);
    if (variable->getAddressSpace() != kGlobalSpace) {
      types.push_back(variable->getType());
    } else {
      append_range(types, addressArgumentTypes(old.getContext()));
    }
  }
  Function* kernel = appendParameters(old, types);
  IRBuilder<> builder(&*kernel->front().getFirstNonPHIOrDbgOrAlloca());
  Argument* argument = kernel->arg_begin() + old.arg_size();
  for (GlobalVariable* variable : variables) {
    image::Argument description = describeContextVariable(*kernel, *findContextVariable(variable->getName()));
    using enum image::ArgumentKind;
    if (is_contained({ConstantData, DeclaredConstants, KernelData}, description.kind))
      argument->addAttr(Attribute::NoAlias);
    if (variable->getAddressSpace() == kPrivateSpace) {
      description.size = description.kind == Place ? sizeof(kernel_abi::Place) : sizeof(kernel_abi::LaunchShape);
      describeArgument(*argument, description);
      argument->addAttr(
          Attribute::getWithByValType(old.getContext(), byteArrayType(old.getContext(), description.size)));
      argument->addAttr(Attribute::getWithAlignment(old.getContext(), Align::Of<uint64_t>()));
      replaceWithin(*kernel, *variable, *argument++);
    } else if (variable->getAddressSpace() == kSharedSpace) {
      // For more alignment than a driver gives, the kernel asks for spare bytes and skips some of them.
      const Align wanted = variable->getAlign().valueOrOne();
      const bool pads = wanted > kWidestType;
      if (pads) description.offset += wanted.value() - kWidestAccess;
      describeArgument(*argument, description);
      argument->addAttr(Attribute::getWithAlignment(old.getContext(), pads ? Align(kWidestAccess) : wanted));
      replaceWithin(*kernel, *variable, pads ? *alignUp(builder, argument, wanted) : *argument);
      ++argument;
    } else {
      replaceWithin(*kernel, *variable, *receiveAddress(builder, *argument, description));
      argument += 2;
    }
  }
  old.eraseFromParent();
}

}  // namespace

void passVariablesDown(Module& module, PassContext& /*context*/) {
  for (Function* function : definitions(module)) expandConstantExpressions(*function);
  MapVector<Function*, Variables> needs;
  for (GlobalVariable& variable : module.globals()) {
    const auto uses = [&](const Instruction& instruction) {
      return is_contained(instruction.operand_values(), &variable);
    };
    for (Function* function : functionsReaching(module, uses)) needs[function].push_back(&variable);
  }
  Function& kernel = kernelOf(module);
  const Variables ofKernel = needs.lookup(&kernel);
  passDown(module, needs);
  receiveFromRuntime(kernel, ofKernel);
  for (GlobalVariable* variable : ofKernel) padAlignedSharedArray(kernelOf(module), *variable);
}

}  // namespace cocl
