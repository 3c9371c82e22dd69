// OpenCL C has no function pointers. Each function whose address is taken gets a number, which is its address from then
// on, in vtables and on the host too. A call through a pointer becomes a switch over the functions of its type.
//
// The number comes from the function's identity. So a pointer that another file made leads to this file's copy of the
// same function, or to none, and never to another function.
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "image/function_address.h"
#include "image/kernel_abi.h"
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

using Addresses = MapVector<Function*, ConstantInt*>;

bool isDirectCall(const Use& use) {
  const auto* call = dyn_cast<CallInst>(use.getUser());
  return call && call->isCallee(&use) && call->getCalledFunction();
}

// Vtables name these for slots that no valid program calls.
bool isPlaceholder(const Function& function) {
  return is_contained({"__cxa_pure_virtual", "__cxa_deleted_virtual"}, function.getName());
}

// A library function is only declared here, and its name is enough to identify it.
uint64_t identityOf(const Function& function) {
  if (function.hasFnAttribute(kFunctionIdentity)) return function.getFnAttributeAsParsedInteger(kFunctionIdentity);
  return xxh3_64bits(
      (function.getName() + (function.isDeclaration() ? "" : function.getParent()->getSourceFileName())).str());
}

Addresses numberFunctions(Module& module, const DeviceLibrary& library) {
  Addresses addresses;
  DenseSet<uint64_t> taken;
  SmallVector<GlobalValue*> kept;
  collectUsedGlobalVariables(module, kept, true);
  removeFromUsedLists(module, [](const Constant*) { return true; });
  for (Function& function : module) {
    function.removeDeadConstantUsers();
    if (function.isDeclaration() && !isPlaceholder(function) && !library.definitionOf(function)) continue;
    if (all_of(function.uses(), isDirectCall) && !is_contained(kept, &function)) continue;
    uint64_t number = image::addressForIdentity(identityOf(function));
    while (!taken.insert(number).second) number += image::kAddressStep;
    ConstantInt* address = ConstantInt::get(Type::getInt64Ty(module.getContext()), number);
    function.replaceUsesWithIf(ConstantExpr::getIntToPtr(address, function.getType()),
                               [](const Use& use) { return !isDirectCall(use); });
    addresses[&function] = address;
    if (isKernel(function)) function.addFnAttr(kKernelAddress, utostr(address->getZExtValue()));
  }
  return addresses;
}

void dispatch(CallInst& call, const Addresses& addresses, Function& fault) {
  BasicBlock* before = call.getParent();
  BasicBlock* after = before->splitBasicBlock(&call);
  const auto newBlock = [&] { return BasicBlock::Create(call.getContext(), "", call.getFunction(), after); };
  IRBuilder<> builder(&call);
  PHINode* result = call.getType()->isVoidTy() ? nullptr : builder.CreatePHI(call.getType(), 0);

  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  SwitchInst* choice =
      builder.CreateSwitch(builder.CreatePtrToInt(call.getCalledOperand(), builder.getInt64Ty()), newBlock());
  builder.SetInsertPoint(choice->getDefaultDest());
  builder.CreateCall(&fault, builder.getInt8(kernel_abi::kBadFunctionPointer));
  builder.CreateUnreachable();

  for (const auto& [target, address] : addresses) {
    if (isPlaceholder(*target) || isKernel(*target) || target->getFunctionType() != call.getFunctionType()) continue;
    builder.SetInsertPoint(newBlock());
    choice->addCase(address, builder.GetInsertBlock());
    auto* direct = cast<CallInst>(builder.Insert(call.clone()));
    direct->setCalledFunction(target);
    if (result) result->addIncoming(direct, builder.GetInsertBlock());
    builder.CreateBr(after);
  }
  replace(call, result);
}

}  // namespace

void lowerIndirectCalls(Module& module, PassContext& context) {
  const Addresses addresses = numberFunctions(module, context.library);
  SmallVector<CallInst*> calls = collect<CallInst>(module);
  erase_if(calls, [](const CallInst* call) { return call->isInlineAsm() || isa<Function>(call->getCalledOperand()); });
  if (calls.empty() && addresses.empty()) return;
  Function* fault = context.library.declare(module, kFaultFunction);
  for (CallInst* call : calls) dispatch(*call, addresses, *fault);
  // The new calls may close cycles, and can be inlined.
  for (Function* function : definitions(module)) {
    function->removeFnAttr(Attribute::NoRecurse);
    EliminateUnreachableBlocks(*function);
  }
  runOptimizer(module);
}

}  // namespace cocl
