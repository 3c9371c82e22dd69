// Gives a kernel to each function whose address is taken and that has the type of one of cuFFT's callbacks:
//
//   Element load(void* data, size_t offset, void* info, void* shared)
//   void store(void* data, size_t offset, Element value, void* info, void* shared)
//
// image/callers.h says why, and what the kernel does.
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "image/callers.h"
#include "image/function_address.h"
#include "translator/analysis/function_identity.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr unsigned kValueParameter = 2;

// Clang passes a struct through a pointer.
Type* elementOf(const Function& function) {
  if (!function.getReturnType()->isVoidTy()) return function.getReturnType();
  if (function.arg_size() <= kValueParameter) return nullptr;
  const Argument* value = function.getArg(kValueParameter);
  return value->hasByValAttr() ? value->getParamByValType() : value->getType();
}

std::optional<image::CallbackType> callbackTypeOf(const Function& function) {
  Type* element = elementOf(function);
  if (!element) return std::nullopt;
  const auto* pair = dyn_cast<StructType>(element);
  if (pair && (pair->getNumElements() != 2 || !all_equal(pair->elements()))) return std::nullopt;
  const Type* real = pair ? pair->getElementType(0) : element;
  if (!real->isFloatTy() && !real->isDoubleTy()) return std::nullopt;

  Type* pointer = PointerType::getUnqual(function.getContext());
  SmallVector<Type*> parameters = {pointer, Type::getInt64Ty(function.getContext()), pointer, pointer};
  const bool stores = function.getReturnType()->isVoidTy();
  if (stores) parameters.insert(parameters.begin() + kValueParameter, pair ? pointer : element);
  const auto isCopied = [&](const Argument& argument) {
    return argument.hasByValAttr() && !(stores && argument.getArgNo() == kValueParameter);
  };
  if (function.getFunctionType() != FunctionType::get(function.getReturnType(), parameters, false) ||
      any_of(function.args(), isCopied))
    return std::nullopt;
  return image::CallbackType{stores, pair != nullptr, real->isDoubleTy()};
}

Value* threadIndex(IRBuilder<>& builder) {
  const auto read = [&](Intrinsic::ID id) {
    return builder.CreateZExt(builder.CreateIntrinsic(id, {}), builder.getInt64Ty());
  };
  Value* block = read(Intrinsic::nvvm_read_ptx_sreg_ctaid_x);
  Value* first = builder.CreateMul(block, read(Intrinsic::nvvm_read_ptx_sreg_ntid_x));
  return builder.CreateAdd(first, read(Intrinsic::nvvm_read_ptx_sreg_tid_x));
}

void addCaller(Function& callback, image::CallbackType type, const PassContext& context) {
  Module& module = *callback.getParent();
  IRBuilder<> builder(module.getContext());
  Type *pointer = builder.getPtrTy(), *word = builder.getInt64Ty();
  const uint64_t address = image::addressForIdentity(callback.getFnAttributeAsParsedInteger(kFunctionIdentity));
  Function* caller =
      Function::Create(FunctionType::get(builder.getVoidTy(), {pointer, pointer, pointer, word, pointer}, false),
                       GlobalValue::ExternalLinkage, image::callerName(type, address), module);
  caller->setCallingConv(CallingConv::PTX_Kernel);
  caller->addFnAttrs(
      AttrBuilder(module.getContext()).addAttribute(Attribute::Convergent).addAttribute(Attribute::NoUnwind));
  if (context.options.flushToZero) caller->addFnAttr(kFlushesToZero);
  Value *data = caller->getArg(0), *offsets = caller->getArg(1), *values = caller->getArg(2),
        *count = caller->getArg(3), *info = caller->getArg(4);

  const auto newBlock = [&] { return BasicBlock::Create(module.getContext(), "", caller); };
  BasicBlock *entry = newBlock(), *inside = newBlock(), *lookUp = newBlock(), *call = newBlock(), *exit = newBlock();
  builder.SetInsertPoint(entry);
  Value* index = threadIndex(builder);
  builder.CreateCondBr(builder.CreateICmpULT(index, count), inside, exit);
  builder.SetInsertPoint(inside);
  builder.CreateCondBr(builder.CreateIsNull(offsets), call, lookUp);
  builder.SetInsertPoint(lookUp);
  Value* listed = builder.CreateLoad(word, builder.CreateInBoundsGEP(word, offsets, index));
  builder.CreateBr(call);

  builder.SetInsertPoint(call);
  PHINode* offset = builder.CreatePHI(word, 2);
  offset->addIncoming(index, inside);
  offset->addIncoming(listed, lookUp);
  Type* element = elementOf(callback);
  const Align alignment(bytesOf(module, element));
  Value* place = builder.CreateInBoundsGEP(element, values, index);
  Value* shared = builder.CreateAddrSpaceCast(&alignDynamicShared(module, Align(kWidestType)), pointer);
  SmallVector<Value*> arguments = {data, offset, info, shared};
  if (type.stores)
    arguments.insert(arguments.begin() + kValueParameter,
                     type.isComplex ? place : builder.CreateAlignedLoad(element, place, alignment));
  CallInst* result = builder.CreateCall(&callback, arguments);
  result->setAttributes(callback.getAttributes().removeFnAttributes(module.getContext()));
  if (!type.stores) builder.CreateAlignedStore(result, place, alignment);
  builder.CreateBr(exit);
  builder.SetInsertPoint(exit);
  builder.CreateRetVoid();
}

}  // namespace

void addCallers(Module& module, PassContext& context) {
  for (Function* function : definitions(module)) {
    if (!function->hasFnAttribute(kFunctionIdentity) || isKernel(*function)) continue;
    if (const std::optional type = callbackTypeOf(*function)) addCaller(*function, *type, context);
  }
}

}  // namespace cocl
