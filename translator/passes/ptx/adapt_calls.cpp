// A PTX function has integers where its counterpart in CUDA C++ has pointers, floats, short integers and structs. So
// where one calls the other, or PTX calls the device library, the call converts each value to the callee's type.
// The device library also stands in for NVIDIA's libdevice, whose functions it has under CUDA's names.
#include <llvm/Demangle/Demangle.h>

#include "image/ptx/provided_names.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

Value* throughMemory(IRBuilderBase& builder, Value* value, Type* type) {
  const Module& module = moduleOf(builder);
  const uint64_t bytes = std::max(bytesOf(module, value->getType()), bytesOf(module, type));
  AllocaInst* memory = createEntryAlloca(*builder.GetInsertBlock()->getParent(),
                                         byteArrayType(module.getContext(), bytes), Align(kWidestAccess));
  builder.CreateStore(value, memory);
  return builder.CreateLoad(type, memory);
}

Value* convert(IRBuilderBase& builder, Value* value, Type* type, bool isSigned) {
  if (value->getType() == type) return value;
  if (value->getType()->isIntegerTy() && type->isIntegerTy()) return builder.CreateIntCast(value, type, isSigned);
  if (CastInst::isBitOrNoopPointerCastable(value->getType(), type, moduleOf(builder).getDataLayout()))
    return builder.CreateBitOrPointerCast(value, type);
  return throughMemory(builder, value, type);
}

// PTX passes a vector or a wide integer in memory, and clang passes it as a value.
Value* convertArgument(IRBuilderBase& builder, CallInst& call, const Argument& parameter) {
  const unsigned index = parameter.getArgNo();
  Value* argument = call.getArgOperand(index);
  const AttributeSet given = call.getAttributes().getParamAttrs(index);
  if (given.getByValType() && !parameter.getType()->isPointerTy())
    argument = builder.CreateAlignedLoad(given.getByValType(), argument, given.getAlignment());
  if (!parameter.hasByValAttr() || argument->getType()->isPointerTy())
    return convert(builder, argument, parameter.getType(), given.hasAttribute(Attribute::SExt));
  AllocaInst* copy = createEntryAlloca(*call.getFunction(), parameter.getParamByValType(), parameter.getParamAlign());
  builder.CreateAlignedStore(convert(builder, argument, parameter.getParamByValType(), false), copy, copy->getAlign());
  return copy;
}

// PTX widens what is shorter than a word.
bool takesSameRoom(const Module& module, Type* one, Type* other) {
  const auto room = [&](Type* type) { return std::max<uint64_t>(bytesOf(module, type), sizeof(uint32_t)); };
  return room(one) == room(other);
}

// Converting between sizes would lose a part of the value, as when TVM passes a vector to a scalar function.
bool agreeInSizes(const CallInst& call, const Function& callee) {
  const Module& module = *callee.getParent();
  if (call.arg_size() != callee.arg_size()) return false;
  for (const Argument& parameter : callee.args()) {
    const unsigned index = parameter.getArgNo();
    Type* given = call.getAttributes().getParamByValType(index);
    Type* taken = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
    Type* operand = call.getArgOperand(index)->getType();
    // One side takes the address of what the other has in memory.
    if (operand->isPointerTy() && parameter.getType()->isPointerTy() && !(given && parameter.hasByValAttr())) continue;
    if (!takesSameRoom(module, given ? given : operand, taken)) return false;
  }
  Type* result = callee.getReturnType();
  return call.use_empty() || (!result->isVoidTy() && takesSameRoom(module, call.getType(), result));
}

// check-supported reports it, if a kernel can reach it.
void refuse(CallInst& call, const Function& callee) {
  IRBuilder<> builder(&call);
  const std::string message =
      "the arguments or the result of a call to '" + demangle(callee.getName()) + "' do not fit it";
  builder.CreateCall(call.getModule()->getOrInsertFunction((kUnsupportedPrefix + message).str(), builder.getVoidTy()));
  replace(call, call.use_empty() ? nullptr : builder.CreateFreeze(PoisonValue::get(call.getType())));
}

void adapt(CallInst& call, Function& callee) {
  if (!agreeInSizes(call, callee)) return refuse(call, callee);
  IRBuilder<> builder(&call);
  SmallVector<Value*> arguments;
  for (const Argument& parameter : callee.args()) arguments.push_back(convertArgument(builder, call, parameter));
  CallInst* adapted = builder.CreateCall(&callee, arguments);
  adapted->setAttributes(callee.getAttributes().removeFnAttributes(call.getContext()));
  adapted->setConvergent();
  const bool isSigned = callee.hasRetAttribute(Attribute::SExt);
  replace(call, call.use_empty() ? nullptr : convert(builder, adapted, call.getType(), isSigned));
}

// __nv_expf is expf, __nv_fast_expf is __expf, and __nv_fadd_rn is __fadd_rn.
const Function* findInLibrary(StringRef name, const DeviceLibrary& library) {
  SmallVector<std::string> candidates = {name.str()};
  if (name.consume_front(ptx::kLibdevicePrefix)) {
    if (!name.consume_front("fast_")) candidates.push_back(name.str());
    candidates.push_back("__" + name.str());
  }
  for (const std::string& candidate : candidates) {
    const Function* found = library.find(candidate);
    if (found && !found->isDeclaration()) return found;
  }
  return nullptr;
}

void redeclareAsInLibrary(Function& declaration, const DeviceLibrary& library) {
  const Function* definition = findInLibrary(declaration.getName(), library);
  if (!definition) return;
  const StringRef name = definition->getName();
  GlobalValue* namesake = declaration.getParent()->getNamedValue(name);
  if (namesake == &declaration) {
    if (definition->getFunctionType() == declaration.getFunctionType()) return;
    declaration.setName("");
  } else if (namesake && !(isa<Function>(namesake) && namesake->isDeclaration())) {
    // The module's own expf may well call __nv_expf. The host finds a kernel or a variable by name, so that stays.
    if (!isa<Function>(namesake) || isKernel(*cast<Function>(namesake))) return;
    namesake->setName(name + ".own");
  }
  Function* own = library.declare(*declaration.getParent(), name);
  own->setAttributes(definition->getAttributes().removeFnAttributes(own->getContext()));
  own->setConvergent();
  declaration.replaceAllUsesWith(own);
  declaration.eraseFromParent();
}

}  // namespace

void adaptCalls(Module& module, PassContext& context) {
  // libdevice's come last, when those that they stand for have the library's types.
  for (const bool ofLibdevice : {false, true}) {
    for (Function& function : make_early_inc_range(module)) {
      if (!function.isDeclaration() || function.getName().starts_with(ptx::kLibdevicePrefix) != ofLibdevice) continue;
      if (ofLibdevice || function.hasFnAttribute(kFromPtx)) redeclareAsInLibrary(function, context.library);
    }
  }
  for (CallInst* call : collect<CallInst>(module)) {
    auto* callee = dyn_cast<Function>(call->getCalledOperand());
    if (!callee || callee->getFunctionType() == call->getFunctionType() || isKernel(*callee)) continue;
    if (callee->hasFnAttribute(kFromPtx) || call->getFunction()->hasFnAttribute(kFromPtx)) adapt(*call, *callee);
  }
}

}  // namespace cocl
