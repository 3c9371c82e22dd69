#include "translator/passes/ptx/pointer_parameters.h"

#include "translator/analysis/address_origins.h"
#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

bool isFieldOfParameter(const Value& value) {
  const auto* load = dyn_cast<LoadInst>(&value);
  if (!load || !isKernel(*load->getFunction())) return false;
  const auto* whole = dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
  return whole && whole->hasByValAttr();
}

// Follows each address back to the values that it starts from.
SmallSetVector<Value*, 8> findPointers(Function& function, Evidence evidence) {
  const AddressOrigins origins(function);
  SmallSetVector<Value*, 32> addresses;
  for (IntToPtrInst* cast : collect<IntToPtrInst>(function)) {
    if (cast->getAddressSpace() == kGenericSpace) addresses.insert(cast->getOperand(0));
  }
  SmallSetVector<Value*, 8> pointers;
  for (size_t next = 0; next < addresses.size(); ++next) {
    Value* address = addresses[next];
    if (!address->getType()->isIntegerTy(64)) continue;
    if (isa<Argument>(address) || isFieldOfParameter(*address)) pointers.insert(address);
    auto* step = dyn_cast<Instruction>(address);
    if (!step) continue;
    if (isa<PHINode, SelectInst, FreezeInst>(step)) {
      addresses.insert_range(step->operand_values());
    } else if (AddressOrigins::adds(*step) || step->getOpcode() == Instruction::Sub) {
      const std::optional<unsigned> base = origins.baseOperandOf(*step);
      if (base && (evidence == Evidence::Likely || isa<ConstantInt>(step->getOperand(1 - *base))))
        addresses.insert(step->getOperand(*base));
    }
  }
  return pointers;
}

void retypeField(LoadInst& field) {
  IRBuilder<> builder(&field);
  Value* pointer = builder.CreateAlignedLoad(builder.getPtrTy(), field.getPointerOperand(), field.getAlign());
  replace(field, builder.CreatePtrToInt(pointer, field.getType()));
}

Function& retypeArguments(Function& old, const SmallSetVector<Value*, 8>& pointers) {
  IRBuilder<> builder(old.getContext());
  SmallVector<Type*> types;
  for (Argument& argument : old.args())
    types.push_back(pointers.contains(&argument) ? builder.getPtrTy() : argument.getType());
  Function& function = *moveBody(old, FunctionType::get(old.getReturnType(), types, false));
  builder.SetInsertPoint(function.front().getFirstNonPHIOrDbgOrAlloca());
  for (auto [from, to] : zip(old.args(), function.args())) {
    AttrBuilder kept(old.getContext(), from.getAttributes());
    if (from.getType() == to.getType()) to.addAttrs(kept);
    from.replaceAllUsesWith(builder.CreateBitOrPointerCast(&to, from.getType()));
  }
  for (CallInst* call : callsTo(old)) {
    builder.SetInsertPoint(call);
    for (auto [argument, type] : zip(call->args(), types)) {
      if (argument->getType() == type) continue;
      argument = builder.CreateIntToPtr(argument, type);
      call->setAttributes(call->getAttributes().removeParamAttributes(old.getContext(), argument.getOperandNo()));
    }
    call->setCalledFunction(&function);
  }
  old.replaceAllUsesWith(&function);
  old.eraseFromParent();
  return function;
}

bool isOnlyReadThrough(const Argument& pointer) {
  SmallSetVector<const Value*, 16> addresses;
  addresses.insert(&pointer);
  for (size_t next = 0; next < addresses.size(); ++next) {
    for (const User* user : addresses[next]->users()) {
      if (isa<GetElementPtrInst, PHINode, SelectInst>(user)) {
        addresses.insert(user);
      } else if (!isa<ICmpInst>(user) && !cast<Instruction>(user)->hasMetadata(kReadOnlyMetadata)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

bool retypePointerParameters(Function& function, Evidence evidence) {
  // An indirect call finds a function by its type. And only for a kernel can the runtime check a guess.
  if (!isKernel(function) && (function.hasAddressTaken() || evidence == Evidence::Likely)) return false;
  SmallSetVector<Value*, 8> pointers = findPointers(function, evidence);
  if (pointers.empty()) return false;
  if (evidence == Evidence::Likely) function.addFnAttr(kGuessesPointers);
  pointers.remove_if([](Value* pointer) {
    auto* field = dyn_cast<LoadInst>(pointer);
    if (field) retypeField(*field);
    return field != nullptr;
  });
  if (!pointers.empty()) retypeArguments(function, pointers);
  return true;
}

void restrictReadOnlyParameters(Function& kernel) {
  for (Argument& argument : kernel.args()) {
    if (argument.getType()->isPointerTy() && !argument.hasByValAttr() && isOnlyReadThrough(argument))
      argument.addAttr(Attribute::NoAlias);
  }
}

}  // namespace cocl
