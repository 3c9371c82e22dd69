// All `extern __shared__` arrays start at one address, so they become the one dynamic array. That must come before the
// optimiser, which takes two variables never to overlap.
#include <llvm/IR/ReplaceConstant.h>

#include "translator/passes/passes.h"

namespace cocl {
namespace {

// An alignment above what drivers give costs padding. So it is recorded only on the kernels that may use the array,
// where align-arrays reads it.
void recordAlignment(GlobalVariable& array) {
  Module& module = *array.getParent();
  const Align alignment = array.getAlign().valueOrOne();
  if (alignment <= kWidestType) {
    alignDynamicShared(module, alignment);
    return;
  }
  convertUsersOfConstantsToInstructions(&array);
  const auto users =
      functionsReaching(module, [&](const Instruction& user) { return is_contained(user.operand_values(), &array); });
  const bool anyKernelMay =
      any_of(users, [](const Function* user) { return !isKernel(*user) && user->hasAddressTaken(); });
  for (Function& kernel : make_filter_range(module, isKernel)) {
    if (!anyKernelMay && !users.contains(&kernel)) continue;
    const uint64_t known = kernel.getFnAttributeAsParsedInteger(kDynamicSharedAlignment);
    kernel.addFnAttr(kDynamicSharedAlignment, utostr(std::max(known, alignment.value())));
  }
}

}  // namespace

void mergeDynamicShared(Module& module, PassContext& /*context*/) {
  for (GlobalVariable& array : make_early_inc_range(module.globals())) {
    if (array.getAddressSpace() != kSharedSpace || !array.isDeclaration() || findContextVariable(array.getName()))
      continue;
    recordAlignment(array);
    array.replaceAllUsesWith(declareContextVariable(module, kDynamicShared));
    array.eraseFromParent();
  }
}

}  // namespace cocl
