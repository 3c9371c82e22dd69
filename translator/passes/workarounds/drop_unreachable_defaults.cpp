// The optimiser gives a switch that covers all values an unreachable default, which is printed as a return. With
// Quirks::needsBarrierAtJoins, the driver takes that for a path around the barriers after it, and then sends all
// threads one way. This pass makes one of the cases the default.
#include "translator/passes/passes.h"

namespace cocl {

void dropUnreachableDefaults(Module& module, PassContext& context) {
  if (!context.target.quirks.needsBarrierAtJoins || callsTo(module, Builtin::Barrier).empty()) return;
  for (SwitchInst* choice : collect<SwitchInst>(module)) {
    if (choice->getNumCases() == 0 || !choice->defaultDestUnreachable()) continue;
    choice->getDefaultDest()->removePredecessor(choice->getParent());
    choice->setDefaultDest(choice->case_begin()->getCaseSuccessor());
    choice->removeCase(choice->case_begin());
  }
  for (Function* function : definitions(module)) EliminateUnreachableBlocks(*function);
}

}  // namespace cocl
