// Stored bitcode serves every target, and one device library serves a range of devices, so both branch on queries such
// as __cocl_has_ptx. This pass answers the queries, and removes the branches that are not for this target.
#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {

void selectTarget(Module& module, PassContext& context) {
  SmallSetVector<Function*, 8> changed;
  const auto answer = [&](CallInst& query, uint64_t value) {
    changed.insert(query.getFunction());
    replace(query, ConstantInt::get(query.getType(), value));
  };
  for (CallInst* query : callsTo(module, kPtxQuery)) answer(*query, context.target.ptx ? 1 : 0);
  for (CallInst* query : callsTo(module, kSpillQuery)) answer(*query, context.facts.spills ? 1 : 0);
  for (Function& function : module) {
    StringRef name = function.getName();
    if (!name.consume_front(kTargetQueryPrefix)) continue;
    for (CallInst* query : callsTo(function)) answer(*query, context.target.valueOf(name));
  }
  // Folds until no branch depends on the answer, since the other target's code may not even be printable.
  for (Function* function : changed) {
    for (bool folded = true; folded;) {
      folded = false;
      for (BasicBlock& block : *function) {
        folded |= SimplifyInstructionsInBlock(&block);
        folded |= ConstantFoldTerminator(&block);
      }
      folded |= EliminateUnreachableBlocks(*function);
    }
  }
  if (!changed.empty()) runLlvmPasses(module, "function(adce),globaldce");
}

}  // namespace cocl
