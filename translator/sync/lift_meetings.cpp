// A meeting of lanes in a branch would force a kernel into a form with a scheduler. But any thread may join it, since
// it has no mask and no result. So the branch is cut there, and all threads pass the meeting:
//
//   if (c) { a; meet; b; }   =>   flag = false;  if (c) { a; flag = true; }  meet;  if (flag) b;
//
// The blocks between a divergent branch and its join, in the order of the source, fall into phases between meetings. A
// jump into a later phase flags its target and goes to the next meeting, which sends on the threads whose turn it is.
#include "translator/sync/lift_meetings.h"

#include <llvm/Analysis/PostDominators.h>

#include "translator/analysis/block_order.h"
#include "translator/ir/ir_editing.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

struct Region {
  BasicBlock* join = nullptr;
  SmallVector<CallInst*> meetings;
};

// With the fork, and without the join.
SmallSetVector<BasicBlock*, 16> blocksBetween(BasicBlock& fork, const BasicBlock& join) {
  SmallSetVector<BasicBlock*, 16> blocks;
  blocks.insert(&fork);
  for (size_t next = 0; next < blocks.size(); ++next) {
    for (BasicBlock* successor : successors(blocks[next])) {
      if (successor != &join) blocks.insert(successor);
    }
  }
  return blocks;
}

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
  // A region must be entered only through its fork, and hold no other.
  for (const auto& [fork, region] : regions) {
    const auto blocks = blocksBetween(*fork, *region.join);
    for (BasicBlock* block : drop_begin(blocks)) {
      if (!dominators.dominates(fork, block) || regions.contains(block)) return std::nullopt;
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
  const auto blocks = blocksBetween(fork, *region.join);
  const DominatorTree dominators(kernel);
  DenseMap<const BasicBlock*, size_t> phases{{region.join, startsOfPhases.size()}};
  size_t phase = 0;
  for (BasicBlock* block : structuredOrder(kernel, LoopInfo(dominators))) {
    if (blocks.contains(block)) phases[block] = phase += startsOfPhases.count(block);
  }

  const auto newBlock = [&] { return BasicBlock::Create(kernel.getContext(), "", &kernel); };
  const auto demotePhis = [&](BasicBlock& block) {
    for (PHINode* phi : to_vector(make_pointer_range(block.phis()))) {
      if (AllocaInst* variable = DemotePHIToStack(phi)) variables.push_back(variable);
    }
  };
  demotePhis(*region.join);

  // The meeting at the end of each phase. A thread that is bound for the join passes them all.
  SmallVector<BasicBlock*> meetings(startsOfPhases.size());
  BasicBlock* onward = region.join;
  for (BasicBlock*& meeting : reverse(meetings)) {
    meeting = newBlock();
    insertSyncBefore(*BranchInst::Create(onward, meeting), SyncOperation::Converge);
    onward = meeting;
  }

  // Each target has a flag of its own. One number for all would become a switch whose default cannot be reached, and
  // PoCL takes that for a way out of the kernel, and miscompiles the barriers after it.
  IRBuilder<> builder(kernel.getContext());
  DenseMap<const BasicBlock*, AllocaInst*> flags;
  const auto flagOf = [&](BasicBlock& target) {
    AllocaInst*& flag = flags[&target];
    if (flag) return flag;
    flag = variables.emplace_back(createEntryAlloca(kernel, builder.getInt1Ty()));
    IRBuilder<>(fork.getTerminator()).CreateStore(builder.getFalse(), flag);
    demotePhis(target);
    BasicBlock* meeting = meetings[phases[&target] - 1];
    BasicBlock* others = meeting->splitBasicBlock(meeting->getTerminator());
    builder.SetInsertPoint(truncateBlockAt(*meeting->getTerminator()));
    builder.CreateCondBr(builder.CreateLoad(builder.getInt1Ty(), flag), &target, others);
    return flag;
  };
  for (BasicBlock* from : blocks) {
    for (BasicBlock* to : SmallSetVector<BasicBlock*, 4>(from_range, successors(from))) {
      if (phases[to] == phases[from]) continue;
      AllocaInst* flag = to == region.join ? nullptr : flagOf(*to);
      builder.SetInsertPoint(newBlock());
      if (flag) builder.CreateStore(builder.getTrue(), flag);
      builder.CreateBr(meetings[phases[from]]);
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
