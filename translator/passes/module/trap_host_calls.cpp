// nvcc lets a __host__ __device__ function call a host function, with a warning. Where the optimiser leaves such a call
// and there is no body to run, the kernel stops.
#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Demangle/Demangle.h>

#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {

void trapHostCalls(Module& module, PassContext& context) {
  const auto callsHost = [&](const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    const Function* callee = call ? call->getCalledFunction() : nullptr;
    return callee && callee->isDeclaration() && callee->hasFnAttribute(kHostFunction) &&
           !context.library.definitionOf(*callee);
  };
  bool trapped = false;
  for (Function* function : definitions(module)) {
    // The walk does not go on past a trap.
    for (BasicBlock* block : depth_first(function)) {
      const auto call = find_if(*block, callsHost);
      if (call == block->end()) continue;
      if (context.options.warn) {
        const std::string name = demangle(cast<CallInst>(*call).getCalledFunction()->getName());
        context.diagnostics.warning(*call,
                                    "call of the host function '" + name + "'; a kernel that gets there will stop");
      }
      IRBuilder<>(&*call).CreateIntrinsic(Intrinsic::trap, {});
      changeToUnreachable(&*call);
      trapped = true;
    }
  }
  // The host code around such a call may hold much that a device lacks.
  if (trapped) runLlvmPasses(module, "function(simplifycfg,adce),globaldce");
}

}  // namespace cocl
