#include "translator/sync/forms/in_place.h"

#include "translator/ir/inlining.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// With Quirks::isSlowWithBarriers (PoCL), the driver compiles a barrier once for each sequence of barriers that leads
// to it, so its time doubles with every conditional one in a row. The resumable form has two barriers, whatever the
// kernel.
bool hasFewBarrierPaths(Function& kernel) {
  constexpr uint64_t kMostPaths = 64;
  DenseMap<const BasicBlock*, SmallSetVector<const BasicBlock*, 4>> latestSyncBlocks;
  DenseMap<const BasicBlock*, uint64_t> paths;
  for (const BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel)) {
    SmallSetVector<const BasicBlock*, 4> latest;
    for (const BasicBlock* from : predecessors(block)) latest.insert_range(latestSyncBlocks.lookup(from));
    uint64_t count = block->isEntryBlock() ? 1 : 0;
    for (const BasicBlock* syncBlock : latest) count += paths[syncBlock];
    if (count > kMostPaths) return false;
    if (block->isEntryBlock() ||
        any_of(*block, [](const Instruction& call) { return isCallTo(call, kSyncPrimitive); })) {
      paths[block] = count;
      latest.clear();
      latest.insert(block);
    }
    latestSyncBlocks[block] = std::move(latest);
  }
  return true;
}

// Works around Quirks::needsBarrierAtJoins. In `if (uniform) { barrier; if (divergent) ... }` both arms of the inner
// branch lead to the same block. PoCL copies that block for each arm, takes the copies for different destinations, and
// sends all threads down the path of the first thread. Its optimiser also makes that shape out of a divergent branch
// that joins earlier, by copying the code between. So the threads must pass another barrier before they leave the outer
// branch. Returns false if there is no point that they all pass.
bool addBarriersBeforeJoins(Function& kernel, SmallVector<CallInst*>& syncPoints) {
  const auto divergent = findDivergence(kernel, Level::Block).blocks;
  DominatorTree dominators(kernel);
  const auto isDivergent = [&](const BasicBlock* block) { return divergent.contains(block); };
  SmallVector<Instruction*> barrierPoints;
  SmallPtrSet<const BasicBlock*, 16> visited;
  for (BasicBlock* syncBlock : to_vector(post_order(&kernel))) {
    if (none_of(*syncBlock, [](const Instruction& call) { return isCallTo(call, kSyncPrimitive); })) continue;
    SmallVector<BasicBlock*> dominated;
    dominators.getDescendants(syncBlock, dominated);
    // The blocks whose latest barrier is this one. Those behind a later barrier were visited first.
    const auto region = filter_to_vector(dominated, [&](BasicBlock* block) { return !visited.contains(block); });
    visited.insert_range(region);
    const bool regionDiverges = any_of(region, isDivergent);
    MapVector<BasicBlock*, SmallSetVector<BasicBlock*, 4>> exits;
    for (BasicBlock* block : dominated) {
      for (BasicBlock* join : successors(block)) {
        if (!dominators.properlyDominates(syncBlock, join)) exits[join].insert(block);
      }
    }
    for (const auto& [join, sources] : exits) {
      if (divergent.contains(join)) return false;
      const auto isInRegion = [&](BasicBlock* source) { return is_contained(region, source); };
      if ((sources.size() > 1 && any_of(sources, isDivergent)) || (regionDiverges && any_of(sources, isInRegion)))
        barrierPoints.push_back(
            SplitBlockPredecessors(join, sources.getArrayRef(), ".barrier", &dominators)->getTerminator());
    }
  }
  if (!barrierPoints.empty() && !findDivergence(kernel, Level::Block).areConvergent(barrierPoints)) return false;
  for (Instruction* point : barrierPoints) syncPoints.push_back(insertSyncBefore(*point, SyncOperation::Barrier));
  return true;
}

void inlineAtEach(ArrayRef<CallInst*> syncPoints, Function& definition) {
  for (CallInst* syncPoint : syncPoints) {
    syncPoint->setCalledFunction(&definition);
    inlineCall(*syncPoint);
  }
}

}  // namespace

const char* lowerInPlace(Function& kernel, const PassContext& context) {
  const image::Quirks& quirks = context.target.quirks;
  SmallVector<CallInst*> syncPoints = collectSyncCalls(kernel);
  if (quirks.isSlowWithBarriers && !hasFewBarrierPaths(kernel)) return "too many paths lead through its barriers";
  if (!canSyncInPlace(syncPoints, findDivergence(kernel, Level::Block)))
    return "its threads may diverge at a sync point";
  if (quirks.needsBarrierAtJoins && !addBarriersBeforeJoins(kernel, syncPoints))
    return "the driver miscompiles its conditional barriers";
  inlineAtEach(syncPoints, *context.library.import(*kernel.getParent(), "__cocl_sync_convergent"));
  return nullptr;
}

const char* lowerToSubGroups(Function& kernel, const PassContext& context) {
  const SmallVector<CallInst*> syncPoints = collectSyncCalls(kernel);
  const SmallVector<CallInst*> warpOperations = filter_to_vector(syncPoints, isWarpOperation);
  const SmallVector<CallInst*> blockOperations = filter_to_vector(syncPoints, std::not_fn(isWarpOperation));
  if (!canSyncInPlace(warpOperations, findDivergence(kernel, Level::Warp)))
    return "a warp's lanes may diverge at an operation";
  if (!findDivergence(kernel, Level::Block).areConvergent(blockOperations)) return "its warps may diverge at a barrier";
  inlineAtEach(warpOperations, *context.library.import(*kernel.getParent(), "__cocl_sync_in_sub_group"));
  inlineAtEach(blockOperations, *context.library.import(*kernel.getParent(), "__cocl_sync_convergent"));
  if (context.target.requestsSubGroups) kernel.addFnAttr(kRequestsSubGroups, utostr(context.target.subGroupWidth));
  requestSize(kernel, kScratch, kScratchHeaderBytes, 0);
  return nullptr;
}

}  // namespace cocl
