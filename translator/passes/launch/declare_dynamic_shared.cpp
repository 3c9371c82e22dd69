// A driver may give a kernel's own arrays more local memory than it gives an argument. So where the launch facts fix
// the size of the dynamic shared memory, that becomes such an array.
#include "translator/passes/passes.h"

namespace cocl {

void declareDynamicShared(Module& module, PassContext& context) {
  GlobalVariable* dynamic = module.getNamedGlobal(kDynamicShared.name);
  if (context.facts.dynamicSharedBytes == 0 || !dynamic) return;
  const uint64_t pooledBytes = describeContextVariable(kernelOf(module), kDynamicShared).offset;
  Type* type = byteArrayType(module.getContext(), pooledBytes + context.facts.dynamicSharedBytes);
  auto* array = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, PoisonValue::get(type), "",
                                   nullptr, GlobalValue::NotThreadLocal, kSharedSpace);
  array->setAlignment(dynamic->getAlign());
  dynamic->replaceAllUsesWith(array);
  dynamic->eraseFromParent();
}

}  // namespace cocl
