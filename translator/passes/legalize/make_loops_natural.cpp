// The printer writes every cycle as a `for`, so each needs a single entry. A cycle with several gets a new one, which
// switches on a variable that says where the jump was going. The old entries are then ordinary blocks inside it, and
// what cycles remain among them are smaller, so this ends. No later pass changes the control flow.
#include <llvm/IR/CycleInfo.h>

#include "translator/ir/llvm_passes.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// The entries of an outermost cycle that has several. Empty if there is no such cycle.
SmallVector<BasicBlock*> findSeveralEntries(Function& function) {
  CycleInfo cycles;
  cycles.compute(function);
  SmallVector<const Cycle*> work(cycles.toplevel_cycles());
  while (!work.empty()) {
    const Cycle* cycle = work.pop_back_val();
    if (!cycle->isReducible()) return to_vector(cycle->entries());
    append_range(work, cycle->children());
  }
  return {};
}

void joinEntries(Function& function, ArrayRef<BasicBlock*> entries) {
  const DominatorTree dominators(function);
  SmallVector<AllocaInst*> variables;
  SmallVector<std::pair<BasicBlock*, unsigned>> jumps;
  for (const auto [index, entry] : enumerate(entries)) {
    for (PHINode* phi : to_vector(make_pointer_range(entry->phis()))) {
      if (AllocaInst* variable = DemotePHIToStack(phi)) variables.push_back(variable);
    }
    for (BasicBlock* from : SmallSetVector<BasicBlock*, 4>(from_range, predecessors(entry))) {
      if (!dominators.dominates(entry, from)) jumps.emplace_back(from, index);  // an entry's own loop stays as it is
    }
  }

  const auto newBlock = [&] { return BasicBlock::Create(function.getContext(), "", &function); };
  IRBuilder<> builder(newBlock());
  PHINode* destination = builder.CreatePHI(builder.getInt32Ty(), jumps.size());
  SwitchInst* dispatch = builder.CreateSwitch(destination, entries.front());
  for (const auto [index, entry] : drop_begin(enumerate(entries))) dispatch->addCase(builder.getInt32(index), entry);
  for (const auto& [from, index] : jumps) {
    BasicBlock* edge = BranchInst::Create(dispatch->getParent(), newBlock())->getParent();
    from->getTerminator()->replaceSuccessorWith(entries[index], edge);
    destination->addIncoming(builder.getInt32(index), edge);
  }
  append_range(variables, demoteUndominatedValues(function));
  promoteAllocas(function, variables);
}

}  // namespace

void makeLoopsNatural(Module& module, PassContext& /*context*/) {
  for (Function* function : definitions(module)) {
    EliminateUnreachableBlocks(*function);
    for (auto entries = findSeveralEntries(*function); !entries.empty(); entries = findSeveralEntries(*function)) {
      joinEntries(*function, entries);
    }
  }
  runLlvmPasses(module, "function(loop-simplify,dce)");
  for (Function* function : definitions(module)) {
    EliminateUnreachableBlocks(*function);
    expandConstantExpressions(*function);
  }
}

}  // namespace cocl
