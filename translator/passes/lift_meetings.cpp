// A meeting of lanes in a branch would force a kernel into a form with a scheduler. But any thread may join it, since
// it has no mask and no result. So the branch is cut there, and all threads pass the meeting:
//
//   if (c) { a; meet; b; }   =>   if (c) { a; next = 1; } else next = 0;  meet;  if (next == 1) b;
//
// The blocks between a divergent branch and its join, in the order of the source, fall into phases between meetings. A
// jump into a later phase notes its target and goes to the next meeting, which sends on the threads whose turn it is.
#include "translator/passes/lift_meetings.h"

#include <llvm/Analysis/PostDominators.h>

#include "translator/analysis/block_order.h"
#include "translator/support/ir_editing.h"
#include "translator/support/sync_calls.h"

namespace cocl {
namespace {

struct Region {
  BasicBlock* join = nullptr;
  SmallVector<CallInst*> meetings;
};

// By the block in which the threads part. Nothing if some wait cannot be lifted.
std::optional<MapVector<BasicBlock*, Region>> findRegions(Function& kernel, Level level) {
  const Divergence divergence = findDivergence(kernel, level);
  const DominatorTree dominators(kernel);
  const PostDominatorTree postDominators(kernel);
  const LoopInfo loops(dominators);
  MapVector<BasicBlock*, Region> regions;
  for (CallInst* wait : collectSyncCalls(kernel)) {
    if (!divergence.blocks.contains(wait->getParent())) continue;
    if (syncOperationOf(*wait) != SyncOperation::Converge || !wait->use_empty()) return std::nullopt;
    const DomTreeNode* node = dominators[wait->getParent()];
    while (divergence.blocks.contains(node->getBlock())) node = node->getIDom();
    BasicBlock* fork = node->getBlock();
    const DomTreeNode* after = postDominators[fork]->getIDom();
    BasicBlock* join = after ? after->getBlock() : nullptr;
    const Loop* loop = loops.getLoopFor(fork);
    if (!join || divergence.blocks.contains(join) || loops.getLoopFor(wait->getParent()) != loop ||
        (loop && (!loop->contains(join) || loop->getHeader() == join)))
      return std::nullopt;
    regions[fork].join = join;
    regions[fork].meetings.push_back(wait);
  }
  for (const auto& [outer, region] : regions) {
    for (const BasicBlock* inner : make_first_range(regions)) {
      if (dominators.properlyDominates(outer, inner) && !dominators.dominates(region.join, inner)) return std::nullopt;
    }
  }
  return regions;
}

void lift(Function& kernel, BasicBlock& fork, const Region& region, SmallVector<AllocaInst*>& variables) {
  SmallPtrSet<const BasicBlock*, 8> startsOfPhases;
  for (CallInst* meeting : region.meetings) {
    startsOfPhases.insert(meeting->getParent()->splitBasicBlock(meeting));
    meeting->eraseFromParent();
  }
  SmallSetVector<BasicBlock*, 16> blocks;
  blocks.insert(&fork);
  for (size_t next = 0; next < blocks.size(); ++next) {
    for (BasicBlock* successor : successors(blocks[next])) {
      if (successor != region.join) blocks.insert(successor);
    }
  }
  const DominatorTree dominators(kernel);
  DenseMap<const BasicBlock*, size_t> phases{{region.join, startsOfPhases.size()}};
  size_t phase = 0;
  for (BasicBlock* block : structuredOrder(kernel, LoopInfo(dominators))) {
    if (blocks.contains(block)) phases[block] = phase += startsOfPhases.count(block);
  }

  // The meeting at the end of each phase. A thread that is bound for the join passes them all.
  IRBuilder<> builder(kernel.getContext());
  const auto newBlock = [&] { return BasicBlock::Create(kernel.getContext(), "", &kernel); };
  AllocaInst* target = variables.emplace_back(createEntryAlloca(kernel, builder.getInt32Ty()));
  const auto demotePhis = [&](BasicBlock& block) {
    for (PHINode* phi : to_vector(make_pointer_range(block.phis()))) {
      if (AllocaInst* variable = DemotePHIToStack(phi)) variables.push_back(variable);
    }
  };
  demotePhis(*region.join);
  SmallVector<SwitchInst*> dispatches(startsOfPhases.size());
  BasicBlock* onward = region.join;
  for (SwitchInst*& dispatch : reverse(dispatches)) {
    builder.SetInsertPoint(newBlock());
    dispatch = builder.CreateSwitch(builder.CreateLoad(builder.getInt32Ty(), target), onward);
    insertSyncBefore(builder.GetInsertBlock()->front(), SyncOperation::Converge);
    onward = builder.GetInsertBlock();
  }

  DenseMap<const BasicBlock*, unsigned> numbers{{region.join, 0}};
  for (BasicBlock* from : blocks) {
    for (BasicBlock* to : SmallSetVector<BasicBlock*, 4>(from_range, successors(from))) {
      if (phases[to] == phases[from]) continue;
      const auto [number, isNew] = numbers.try_emplace(to, numbers.size());
      if (isNew) {
        demotePhis(*to);
        dispatches[phases[to] - 1]->addCase(builder.getInt32(number->second), to);
      }
      builder.SetInsertPoint(newBlock());
      builder.CreateStore(builder.getInt32(number->second), target);
      builder.CreateBr(dispatches[phases[from]]->getParent());
      from->getTerminator()->replaceSuccessorWith(to, builder.GetInsertBlock());
    }
  }
}

}  // namespace

void liftMeetings(Function& kernel, Level level) {
  const auto isMeeting = [](const CallInst* wait) { return syncOperationOf(*wait) == SyncOperation::Converge; };
  if (none_of(collectSyncCalls(kernel), isMeeting) || !isReducible(kernel)) return;
  const auto regions = findRegions(kernel, level);
  if (!regions || regions->empty()) return;
  SmallVector<AllocaInst*> variables;
  for (const auto& [fork, region] : *regions) lift(kernel, *fork, region, variables);
  append_range(variables, demoteUndominatedValues(kernel));
  promoteAllocas(kernel, variables);
}

}  // namespace cocl
