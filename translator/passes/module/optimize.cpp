// Runs LLVM's optimiser once for all targets. Variadic functions are expanded first, since OpenCL C has none.
#include <llvm/Analysis/ValueTracking.h>

#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// A closure here is a local variable that holds the address of another, as a lambda that captures by reference does.
SmallPtrSet<const Value*, 8> closuresIn(Function& function) {
  SmallPtrSet<const Value*, 8> closures;
  for (Instruction& instruction : instructions(function)) {
    const auto* store = dyn_cast<StoreInst>(&instruction);
    if (!store || !isa<AllocaInst>(getUnderlyingObject(store->getValueOperand()))) continue;
    const Value* holder = getUnderlyingObject(store->getPointerOperand());
    if (isa<AllocaInst>(holder)) closures.insert(holder);
  }
  return closures;
}

// A call that is given a closure keeps every captured variable in memory, and hides its value and its address space
// from the callee. That costs more than LLVM's inliner reckons, however large the callee is.
bool markClosureTakersForInlining(Module& module) {
  bool marked = false;
  for (Function* caller : definitions(module)) {
    const auto closures = closuresIn(*caller);
    const auto isClosure = [&](const Use& argument) { return closures.contains(getUnderlyingObject(argument)); };
    for (Instruction& instruction : instructions(*caller)) {
      const auto* call = dyn_cast<CallInst>(&instruction);
      Function* callee = call ? call->getCalledFunction() : nullptr;
      if (!callee || callee->isDeclaration() || none_of(call->args(), isClosure)) continue;
      if (call->isNoInline() || callee->hasFnAttribute(Attribute::AlwaysInline)) continue;
      callee->addFnAttr(Attribute::AlwaysInline);
      marked = true;
    }
  }
  return marked;
}

}  // namespace

void optimize(Module& module, PassContext& /*context*/) {
  if (any_of(definitions(module), [](const Function* function) { return function->isVarArg(); })) {
    expandVariadicFunctions(module);
  }
  runOptimizer(module, LongLoops::Defer);
  while (markClosureTakersForInlining(module)) runOptimizer(module, LongLoops::Defer);
}

}  // namespace cocl
