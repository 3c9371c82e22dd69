// Drivers ignore a large alignment of a private array: PoCL gives 64 bytes to the arrays that it copies for each
// work-item. So such an array gets spare bytes, and starts at the first aligned address among them.
#include "image/kernel_abi.h"
#include "translator/passes/passes.h"

namespace cocl {

void padAlignedArrays(Module& module, PassContext& /*context*/) {
  constexpr Align kTrusted = Align::Constant<kernel_abi::kThreadFramesOffset>();
  for (AllocaInst* array : collect<AllocaInst>(module)) {
    const Align alignment = array->getAlign();
    if (alignment <= kTrusted) continue;
    Function& function = *array->getFunction();
    AllocaInst* padded = createEntryAlloca(
        function, byteArrayType(module.getContext(), bytesOf(*array) + alignment.value() - kWidestAccess),
        Align(kWidestAccess));
    for (User* user : make_early_inc_range(array->users())) {
      if (isa<LifetimeIntrinsic>(user)) user->replaceUsesOfWith(array, padded);
    }
    IRBuilder<> builder(&*function.front().getFirstNonPHIOrDbgOrAlloca());
    replace(*array, alignUp(builder, padded, alignment));
  }
}

}  // namespace cocl
