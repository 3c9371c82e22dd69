#include "translator/passes/passes.h"

namespace cocl {

void selectProfile(Module& module, PassContext& context) {
  SmallSetVector<Function*, 8> changed;
  const auto answer = [&](CallInst& query, bool value) {
    changed.insert(query.getFunction());
    replace(query, ConstantInt::getBool(module.getContext(), value));
  };
  for (CallInst* query : callsTo(module, kPtxQuery)) answer(*query, context.target.ptx);
  for (CallInst* query : callsTo(module, kSpillQuery)) answer(*query, context.facts.spills);
  // Folds until no branch depends on the answer, since the other profile's code may not even be printable.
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
}

}  // namespace cocl
