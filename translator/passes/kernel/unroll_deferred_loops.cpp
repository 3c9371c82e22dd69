// Gives the loops of ir/deferred_unrolling.h their hint back, and unrolls them as the optimiser would have. On a CPU
// they stay loops.
#include "translator/ir/deferred_unrolling.h"
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {

void unrollDeferredLoops(Module& module, PassContext& context) {
  if (context.target.threadLoops || context.target.quirks.isSlowWithBarriers) return;
  bool found = false;
  for (Instruction* branch : collect(module)) {
    MDNode* properties = branch->getMetadata(LLVMContext::MD_loop);
    if (findOptionMDForLoopID(properties, kAroundDeferredUnrolling)) branch->setMetadata(LLVMContext::MD_loop, nullptr);
    if (!findOptionMDForLoopID(properties, kDeferredUnrolling)) continue;
    markLoop(*branch, "llvm.loop.unroll.enable");
    found = true;
  }
  if (found) runOptimizer(module);
}

}  // namespace cocl
