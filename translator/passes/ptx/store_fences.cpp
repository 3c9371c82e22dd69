#include "translator/passes/ptx/store_fences.h"

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

// Stored bitcode has this scope, so it is part of the image format.
SyncScope::ID storeScope(LLVMContext& context) { return context.getOrInsertSyncScopeID("cocl.ptx-store"); }

bool mayBeShared(const Value* object) {
  if (const unsigned space = object->getType()->getPointerAddressSpace(); space != kGenericSpace)
    return space == kSharedSpace;
  const auto* argument = dyn_cast<Argument>(object);
  return argument ? !isKernel(*argument->getParent()) : !isa<AllocaInst>(object);
}

}  // namespace

void addStoreFences(Function& function) {
  SmallSetVector<BasicBlock*, 8> joins;
  for (StoreInst* store : collect<StoreInst>(function)) {
    SmallVector<const Value*> objects;
    getUnderlyingObjects(store->getPointerOperand(), objects);
    if (none_of(objects, mayBeShared)) continue;
    IRBuilder<>(store->getNextNode())
        .CreateFence(AtomicOrdering::SequentiallyConsistent, storeScope(store->getContext()));
    for (BasicBlock* next : successors(store->getParent())) {
      if (next->hasNPredecessorsOrMore(2)) joins.insert(next);
    }
  }
  // The lanes that skipped a store meet the others here. A convergent call keeps the optimiser from leading them past
  // this block, as it would where one test decides the next.
  for (BasicBlock* join : joins)
    IRBuilder<>(join, join->getFirstInsertionPt()).CreateIntrinsic(Intrinsic::sideeffect, {})->setConvergent();
}

void removeStoreFences(Module& module) {
  const SyncScope::ID scope = storeScope(module.getContext());
  for (FenceInst* fence : collect<FenceInst>(module)) {
    if (fence->getSyncScopeID() == scope) fence->eraseFromParent();
  }
}

}  // namespace cocl
