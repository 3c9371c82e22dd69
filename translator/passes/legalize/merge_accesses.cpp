// OpenCL C cannot say that a float lies at a multiple of 16 bytes, so the driver could not merge the fields of a float4
// again. They are merged here, while the alignment is known, after a clean-up that makes no new kinds of operation.
// Only now that no cast hides a shared array does its alignment show.
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {

void mergeAccesses(Module& module, PassContext& context) {
  runLlvmPasses(module, "function(instsimplify,simplifycfg,early-cse,adce,infer-alignment),globaldce");
  // In the looped form the driver makes vectors of the threads, which it can only do of scalars.
  const auto isLooped = [](const Function& function) { return function.hasFnAttribute(kThreadBytes); };
  const auto isPrivate = [](const PtrToIntInst* cast) { return cast->getPointerAddressSpace() == kPrivateSpace; };
  if (context.target.quirks.losesPrivateAddresses && any_of(collect<PtrToIntInst>(module), isPrivate)) return;
  if (none_of(module, isLooped)) runAccessVectorizer(module);
}

}  // namespace cocl
