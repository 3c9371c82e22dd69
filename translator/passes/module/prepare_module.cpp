// Readies clang's output for whole-program optimisation.
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "translator/analysis/kernel_description.h"
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// A program that loads a module may look up its static variables, and write them.
void exposeStaticVariables(Module& module) {
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getName().starts_with("_ZL") &&
        is_contained({kGlobalSpace, kConstantSpace}, variable.getAddressSpace()))
      variable.setExternallyInitialized(true);
  }
}

// The host finds kernels and variables by name. Nothing else can be seen from outside.
void internalize(Module& module) {
  removeFromUsedLists(module, [](const Constant* used) {
    // A function that has an address already may be called through it.
    const auto* function = dyn_cast<Function>(used);
    return !function || !function->hasFnAttribute(kFunctionIdentity);
  });
  for (GlobalAlias& alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalObject& object : module.global_objects()) {
    if (object.isDeclaration() || object.hasAppendingLinkage()) continue;
    const auto* variable = dyn_cast<GlobalVariable>(&object);
    const bool visible = variable ? variable->isExternallyInitialized() : isKernel(cast<Function>(object));
    object.setComdat(nullptr);
    object.setLinkage(visible ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
  }
}

// Warp-synchronous code needs all its lanes at the same volatile access, so the optimiser must not duplicate such a
// block into several branches. A convergent call in the block prevents that.
void keepVolatileBlocksWhole(Function& function) {
  for (BasicBlock& block : function) {
    const auto access = find_if(block, [](const Instruction& instruction) { return instruction.isVolatile(); });
    if (access != block.end()) IRBuilder<>(&*access).CreateIntrinsic(Intrinsic::sideeffect, {})->setConvergent();
  }
}

// Before inlining, the name still tells atomicAdd_system from atomicAdd.
void markHostAtomics(Function& function) {
  const auto atomics =
      filter_to_vector(collect(function), [](const Instruction* access) { return access->isAtomic(); });
  const std::string name = atomics.empty() ? "" : readableName(function.getName());
  if (!name.starts_with("__nv_atomic_") && !(name.starts_with("atomic") && name.ends_with("_system"))) return;
  for (Instruction* atomic : atomics)
    setAtomicSyncScopeID(atomic, function.getContext().getOrInsertSyncScopeID(kHostScope));
}

// Clang takes a bool in memory for 0 or 1. Programs also view other bytes as bools, and nvcc then takes any but zero
// for true, and copies the byte as it is.
void readBoolsAsBytes(Function& function) {
  const auto truncations = filter_to_vector(collect(function), [](const Instruction* one) {
    return isa<TruncInst>(one) && one->getType()->isIntegerTy(1) && isa<LoadInst>(one->getOperand(0)) &&
           one->getOperand(0)->getType()->isIntegerTy(8);
  });
  for (Instruction* truncation : truncations) {
    auto* byte = cast<LoadInst>(truncation->getOperand(0));
    byte->setMetadata(LLVMContext::MD_range, nullptr);
    for (User* user : make_early_inc_range(truncation->users())) {
      auto* widening = dyn_cast<ZExtInst>(user);
      if (!widening || !widening->getType()->isIntegerTy(8)) continue;
      widening->replaceAllUsesWith(byte);
      widening->eraseFromParent();
    }
    truncation->replaceAllUsesWith(IRBuilder<>(truncation).CreateIsNotNull(byte));
    truncation->eraseFromParent();
  }
}

}  // namespace

void prepareModule(Module& module, PassContext& context) {
  if (context.options.exposeStatics) exposeStaticVariables(module);
  internalize(module);
  runLlvmPasses(module, "globaldce");
  for (Function* function : definitions(module)) {
    function->removeFnAttr(Attribute::OptimizeNone);
    if (context.options.flushToZero && isKernel(*function)) function->addFnAttr(kFlushesToZero);
    keepVolatileBlocksWhole(*function);
    markHostAtomics(*function);
    readBoolsAsBytes(*function);
  }
  // CUDA code reads memory through whatever type is widest, and nvcc lets it.
  for (Instruction* instruction : collect(module)) {
    instruction->setMetadata(LLVMContext::MD_tbaa, nullptr);
    instruction->setMetadata(LLVMContext::MD_tbaa_struct, nullptr);
  }
}

}  // namespace cocl
