// Clang returns every struct as a value, which later passes split into its elements. That takes minutes for a struct
// that holds a large array. So such a result goes through a pointer, which becomes the function's last parameter:
//
//   %r = call %Big @f()  ;  store %r, %to      =>   call @f(%result)  ;  memcpy(%to, %result)
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr uint64_t kLargestValue = 2048;  // bytes

bool returnsLargeStruct(const Module& module, const FunctionType& type) {
  return type.getReturnType()->isAggregateType() && !type.isVarArg() &&
         bytesOf(module, type.getReturnType()) > kLargestValue;
}

FunctionType* withResultParameter(const FunctionType& type) {
  SmallVector<Type*> parameters(type.params());
  parameters.push_back(PointerType::getUnqual(type.getContext()));
  return FunctionType::get(Type::getVoidTy(type.getContext()), parameters, false);
}

AttributeList parameterAttributes(LLVMContext& context, const AttributeList& old, unsigned count) {
  return AttributeList::get(context, old.getFnAttrs().removeAttribute(context, Attribute::Memory), {},
                            map_to_vector(seq(count), [&](unsigned index) { return old.getParamAttrs(index); }));
}

// Replaces `value` with what lies at `address`, which nothing writes meanwhile.
void readFromMemory(Instruction& value, Value* address, Align alignment) {
  const DataLayout& layout = value.getDataLayout();
  for (User* user : make_early_inc_range(value.users())) {
    IRBuilder<> builder(cast<Instruction>(user));
    if (auto* store = dyn_cast<StoreInst>(user); store && value.getType()->isAggregateType()) {
      builder.CreateMemCpy(store->getPointerOperand(), store->getAlign(), address, alignment,
                           layout.getTypeStoreSize(value.getType()), store->isVolatile());
      store->eraseFromParent();
    } else if (auto* part = dyn_cast<ExtractValueInst>(user)) {
      SmallVector<Value*> indices = {builder.getInt32(0)};
      for (const unsigned index : part->indices()) indices.push_back(builder.getInt32(index));
      readFromMemory(*part, builder.CreateInBoundsGEP(value.getType(), address, indices),
                     commonAlignment(alignment, layout.getIndexedOffsetInType(value.getType(), indices)));
    }
  }
  IRBuilder<> builder(&value);
  replace(value, value.use_empty() ? nullptr : builder.CreateAlignedLoad(value.getType(), address, alignment));
}

void rewriteCall(CallInst& call) {
  AllocaInst* result = createEntryAlloca(*call.getFunction(), call.getType());
  SmallVector<Value*> arguments(call.args());
  arguments.push_back(result);
  CallInst* replacement =
      IRBuilder<>(&call).CreateCall(withResultParameter(*call.getFunctionType()), call.getCalledOperand(), arguments);
  replacement->setAttributes(parameterAttributes(call.getContext(), call.getAttributes(), call.arg_size()));
  readFromMemory(call, result, result->getAlign());
}

void rewriteFunction(Function& old) {
  const AttributeList attributes = parameterAttributes(old.getContext(), old.getAttributes(), old.arg_size());
  Function* function = moveBody(old, withResultParameter(*old.getFunctionType()));
  function->setAttributes(attributes);
  for (auto [from, to] : zip(old.args(), function->args())) from.replaceAllUsesWith(&to);
  Argument* result = function->getArg(old.arg_size());
  const DataLayout& layout = function->getDataLayout();
  Type* type = old.getReturnType();
  for (ReturnInst* exit : collect<ReturnInst>(*function)) {
    IRBuilder<> builder(exit);
    auto* load = dyn_cast<LoadInst>(exit->getReturnValue());
    const bool copies = load && load->getNextNode() == exit;
    if (copies) {
      builder.CreateMemCpy(result, layout.getABITypeAlign(type), load->getPointerOperand(), load->getAlign(),
                           layout.getTypeStoreSize(type));
    } else {
      builder.CreateStore(exit->getReturnValue(), result);
    }
    replace(*exit, builder.CreateRetVoid());
    if (copies) load->eraseFromParent();
  }
  old.replaceAllUsesWith(function);
  old.eraseFromParent();
}

}  // namespace

void returnLargeStructs(Module& module, PassContext& /*context*/) {
  for (Function* function : definitions(module)) {
    if (returnsLargeStruct(module, *function->getFunctionType())) rewriteFunction(*function);
  }
  for (CallInst* call : collect<CallInst>(module)) {
    const Function* callee = call->getCalledFunction();
    if (returnsLargeStruct(module, *call->getFunctionType()) && !(callee && callee->isDeclaration()))
      rewriteCall(*call);
  }
}

}  // namespace cocl
