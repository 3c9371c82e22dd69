// The optimiser ran without the bodies of library functions. This links those that it gains from seeing, and runs it
// again: small ones, and those that take or give pointers. The others stay calls, or an unrolled loop of them would be
// optimised at every copy.
#include "translator/ir/linking.h"
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr unsigned kSmallFunction = 60;  // instructions

bool isWorthOptimizing(Function& definition) {
  const SmallSetVector<Function*, 8> reached = DeviceLibrary::reachedFrom(definition);
  // Each copy of an emulated warp operation is lowered on its own later, whatever the optimiser does.
  if (any_of(reached, [](const Function* function) { return function->getName() == kSyncPrimitive; })) return false;
  unsigned size = 0;
  for (const Function* function : reached) size += function->getInstructionCount();
  return size <= kSmallFunction || definition.hasFnAttribute(Attribute::AlwaysInline) ||
         any_of(definition.getFunctionType()->subtypes(), [](const Type* type) { return type->isPointerTy(); });
}

}  // namespace

void inlineLibrary(Module& module, PassContext& context) {
  const auto wanted = [](Function& declaration, Function& definition) {
    return !declaration.isIntrinsic() && isWorthOptimizing(definition);
  };
  if (!defineWhere(module, context.library, wanted)) return;
  selectTarget(module, context);
  markPureCalls(module);
  runOptimizer(module);
}

}  // namespace cocl
