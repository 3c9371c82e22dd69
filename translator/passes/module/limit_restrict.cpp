// To LLVM, nothing but a `restrict` pointer reaches its memory: not even the other threads at a barrier. So it would
// keep a value in a register across __syncthreads, where CUDA code expects to see its neighbour's write. In a function
// that synchronises, a pointer that is written through therefore loses `restrict`. One that is only read keeps it.
#include "translator/ir/linking.h"
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {

void limitRestrict(Module& module, PassContext& /*context*/) {
  SmallVector<Argument*> restricted;
  for (Function* function : functionsReaching(module, synchronizes)) {
    for (Argument& argument : function->args()) {
      if (argument.hasNoAliasAttr() && !argument.hasStructRetAttr()) restricted.push_back(&argument);
    }
  }
  if (restricted.empty()) return;
  runLlvmPasses(module, "function(sroa<preserve-cfg>),cgscc(function-attrs)");
  for (Argument* argument : restricted) {
    if (!argument->onlyReadsMemory()) argument->removeAttr(Attribute::NoAlias);
  }
}

}  // namespace cocl
