// A reconvergence point in a divergent branch would force a kernel into a form with a scheduler. But any thread may
// take part in it, since it has no mask and no result. So the branch is cut there, and all threads pass the point:
//
//   if (c) { a; converge; b; }   =>   flag = false;  if (c) { a; flag = true; }  converge;  if (flag) b;
//
// The reconvergence points divide the blocks between a divergent branch and its join, in the order of the source, into
// phases. A jump into a later phase sets a flag for its target and goes to the next reconvergence point instead. After
// each point, the threads whose target is in the next phase go there, and the others go on to the next point.
#include "translator/sync/lift_reconvergence.h"

#include <llvm/Analysis/PostDominators.h>

#include "translator/analysis/block_order.h"
#include "translator/ir/ir_editing.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

struct DivergentBranch {
  BasicBlock* join = nullptr;
  SmallVector<CallInst*> points;
};

// The result includes the fork, but not the join.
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

// Keyed by the block at which the threads diverge. Returns nothing if some sync point cannot be lifted.
std::optional<MapVector<BasicBlock*, DivergentBranch>> findDivergentBranches(Function& kernel, Level level) {
  const Divergence divergence = findDivergence(kernel, level);
  const DominatorTree dominators(kernel);
  const PostDominatorTree postDominators(kernel);
  const LoopInfo loops(dominators);
  MapVector<BasicBlock*, DivergentBranch> branches;
  for (CallInst* syncPoint : collectSyncCalls(kernel)) {
    if (!divergence.blocks.contains(syncPoint->getParent())) continue;
    if (syncOperationOf(*syncPoint) != SyncOperation::Converge || !syncPoint->use_empty()) return std::nullopt;
    const DomTreeNode* node = dominators[syncPoint->getParent()];
    while (divergence.blocks.contains(node->getBlock())) node = node->getIDom();
    BasicBlock* fork = node->getBlock();
    const DomTreeNode* after = postDominators[fork]->getIDom();
    BasicBlock* join = after ? after->getBlock() : nullptr;
    const Loop* loop = loops.getLoopFor(fork);
    if (!join || divergence.blocks.contains(join) || loops.getLoopFor(syncPoint->getParent()) != loop ||
        (loop && (!loop->contains(join) || loop->getHeader() == join)))
      return std::nullopt;
    branches[fork].join = join;
    branches[fork].points.push_back(syncPoint);
  }
  // The code between a fork and its join must be entered only through the fork, and hold no other such fork.
  for (const auto& [fork, branch] : branches) {
    const auto blocks = blocksBetween(*fork, *branch.join);
    for (BasicBlock* block : drop_begin(blocks)) {
      if (!dominators.dominates(fork, block) || branches.contains(block)) return std::nullopt;
    }
  }
  return branches;
}

void lift(Function& kernel, BasicBlock& fork, const DivergentBranch& branch, SmallVector<AllocaInst*>& variables) {
  SmallPtrSet<const BasicBlock*, 8> startsOfPhases;
  for (CallInst* point : branch.points) {
    startsOfPhases.insert(point->getParent()->splitBasicBlock(point));
    point->eraseFromParent();
  }
  const auto blocks = blocksBetween(fork, *branch.join);
  const DominatorTree dominators(kernel);
  DenseMap<const BasicBlock*, size_t> phases{{branch.join, startsOfPhases.size()}};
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
  demotePhis(*branch.join);

  // The reconvergence point at the end of each phase. A thread that is bound for the join passes them all.
  SmallVector<BasicBlock*> points(startsOfPhases.size());
  BasicBlock* onward = branch.join;
  for (BasicBlock*& point : reverse(points)) {
    point = newBlock();
    insertSyncBefore(*BranchInst::Create(onward, point), SyncOperation::Converge);
    onward = point;
  }

  // Each target has a flag of its own. One number for all would become a switch whose default cannot be reached, and
  // PoCL takes that for an exit from the kernel, and miscompiles the barriers after it.
  IRBuilder<> builder(kernel.getContext());
  DenseMap<const BasicBlock*, AllocaInst*> flags;
  const auto flagOf = [&](BasicBlock& target) {
    AllocaInst*& flag = flags[&target];
    if (flag) return flag;
    flag = variables.emplace_back(createEntryAlloca(kernel, builder.getInt1Ty()));
    IRBuilder<>(fork.getTerminator()).CreateStore(builder.getFalse(), flag);
    demotePhis(target);
    BasicBlock* point = points[phases[&target] - 1];
    BasicBlock* others = point->splitBasicBlock(point->getTerminator());
    builder.SetInsertPoint(truncateBlockAt(*point->getTerminator()));
    builder.CreateCondBr(builder.CreateLoad(builder.getInt1Ty(), flag), &target, others);
    return flag;
  };
  for (BasicBlock* from : blocks) {
    for (BasicBlock* to : SmallSetVector<BasicBlock*, 4>(from_range, successors(from))) {
      if (phases[to] == phases[from]) continue;
      AllocaInst* flag = to == branch.join ? nullptr : flagOf(*to);
      builder.SetInsertPoint(newBlock());
      if (flag) builder.CreateStore(builder.getTrue(), flag);
      builder.CreateBr(points[phases[from]]);
      from->getTerminator()->replaceSuccessorWith(to, builder.GetInsertBlock());
    }
  }
}

}  // namespace

void liftReconvergencePoints(Function& kernel, Level level) {
  const auto isReconvergencePoint = [](const CallInst* syncPoint) {
    return syncOperationOf(*syncPoint) == SyncOperation::Converge;
  };
  if (none_of(collectSyncCalls(kernel), isReconvergencePoint) || !isReducible(kernel)) return;
  const auto branches = findDivergentBranches(kernel, level);
  if (!branches || branches->empty()) return;
  SmallVector<AllocaInst*> variables;
  for (const auto& [fork, branch] : *branches) lift(kernel, *fork, branch, variables);
  append_range(variables, demoteUndominatedValues(kernel));
  promoteAllocas(kernel, variables);
}

}  // namespace cocl
