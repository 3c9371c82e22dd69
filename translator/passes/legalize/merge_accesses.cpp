// OpenCL C cannot say that a float lies at a multiple of 16 bytes, so the driver could not merge the fields of a float4
// again. They are merged here, while the alignment is known, after a clean-up that makes no new kinds of operation. The
// pass runs late, because address-space casts hide the alignment of a shared array until they are resolved.
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {

void mergeAccesses(Module& module, PassContext& context) {
  runLlvmPasses(module, "function(instsimplify,simplifycfg,early-cse,adce,infer-alignment),globaldce");
  // In the looped form the driver vectorises across threads, which it can do only with scalar accesses.
  const auto isLooped = [](const Function& function) { return function.hasFnAttribute(kThreadBytes); };
  const auto isPrivate = [](const PtrToIntInst* cast) { return cast->getPointerAddressSpace() == kPrivateSpace; };
  if (context.target.quirks.losesPrivateAddresses && any_of(collect<PtrToIntInst>(module), isPrivate)) return;
  if (none_of(module, isLooped)) runAccessVectorizer(module);
}

}  // namespace cocl
