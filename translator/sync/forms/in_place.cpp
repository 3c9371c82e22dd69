#include "translator/sync/forms/in_place.h"

#include "translator/ir/inlining.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// PoCL compiles a barrier once for each sequence of barriers that leads to it, so its time doubles with every
// conditional one in a row. The resumable form has two barriers, whatever the kernel.
bool hasFewBarrierPaths(Function& kernel) {
  constexpr uint64_t kMostPaths = 64;
  DenseMap<const BasicBlock*, SmallSetVector<const BasicBlock*, 4>> latestWaits;
  DenseMap<const BasicBlock*, uint64_t> paths;
  for (const BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel)) {
    SmallSetVector<const BasicBlock*, 4> latest;
    for (const BasicBlock* from : predecessors(block)) latest.insert_range(latestWaits.lookup(from));
    uint64_t count = block->isEntryBlock() ? 1 : 0;
    for (const BasicBlock* wait : latest) count += paths[wait];
    if (count > kMostPaths) return false;
    if (block->isEntryBlock() ||
        any_of(*block, [](const Instruction& call) { return isCallTo(call, kSyncPrimitive); })) {
      paths[block] = count;
      latest.clear();
      latest.insert(block);
    }
    latestWaits[block] = std::move(latest);
  }
  return true;
}

// In `if (uniform) { barrier; if (divergent) ... }` both ways of the inner branch leave for the same block. PoCL copies
// that block for each, takes the copies for different destinations, and sends all threads the way of the first. So the
// threads must meet at a barrier before they leave. Returns false if there is no place where they all do.
bool meetBeforeJoins(Function& kernel, SmallVector<CallInst*>& waits) {
  const auto divergent = findDivergence(kernel, Level::Block).blocks;
  DominatorTree dominators(kernel);
  SmallVector<Instruction*> meetings;
  for (BasicBlock* waiting : to_vector(post_order(&kernel))) {
    if (none_of(*waiting, [](const Instruction& call) { return isCallTo(call, kSyncPrimitive); })) continue;
    SmallVector<BasicBlock*> behind;
    dominators.getDescendants(waiting, behind);
    MapVector<BasicBlock*, SmallSetVector<BasicBlock*, 4>> exits;
    for (BasicBlock* block : behind) {
      for (BasicBlock* join : successors(block)) {
        if (!dominators.properlyDominates(waiting, join)) exits[join].insert(block);
      }
    }
    for (const auto& [join, sources] : exits) {
      if (divergent.contains(join)) return false;
      if (sources.size() > 1 && any_of(sources, [&](const BasicBlock* source) { return divergent.contains(source); }))
        meetings.push_back(SplitBlockPredecessors(join, sources.getArrayRef(), ".meet", &dominators)->getTerminator());
    }
  }
  if (!meetings.empty() && !findDivergence(kernel, Level::Block).areReachedTogether(meetings)) return false;
  for (Instruction* meeting : meetings) waits.push_back(insertSyncBefore(*meeting, SyncOperation::Barrier));
  return true;
}

void inlineAtEach(ArrayRef<CallInst*> waits, Function& definition) {
  for (CallInst* wait : waits) {
    wait->setCalledFunction(&definition);
    inlineCall(*wait);
  }
}

}  // namespace

const char* lowerInPlace(Function& kernel, const PassContext& context) {
  const image::Quirks& quirks = context.target.quirks;
  SmallVector<CallInst*> waits = collectSyncCalls(kernel);
  if (quirks.isSlowWithBarriers && !hasFewBarrierPaths(kernel)) return "too many paths lead through its barriers";
  if (!canMeetInPlace(waits, findDivergence(kernel, Level::Block))) return "its threads may reach a wait apart";
  if (quirks.needsBarrierAtJoins && !meetBeforeJoins(kernel, waits))
    return "the driver miscompiles its conditional barriers";
  inlineAtEach(waits, *context.library.import(*kernel.getParent(), "__cocl_wait_together"));
  return nullptr;
}

const char* lowerToSubGroups(Function& kernel, const PassContext& context) {
  const SmallVector<CallInst*> waits = collectSyncCalls(kernel);
  const SmallVector<CallInst*> ofWarp = filter_to_vector(waits, isOfWarp);
  const SmallVector<CallInst*> ofBlock = filter_to_vector(waits, std::not_fn(isOfWarp));
  if (!canMeetInPlace(ofWarp, findDivergence(kernel, Level::Warp)))
    return "a warp's lanes may reach an operation apart";
  if (!findDivergence(kernel, Level::Block).areReachedTogether(ofBlock)) return "its warps may reach a barrier apart";
  inlineAtEach(ofWarp, *context.library.import(*kernel.getParent(), "__cocl_wait_in_sub_group"));
  inlineAtEach(ofBlock, *context.library.import(*kernel.getParent(), "__cocl_wait_together"));
  kernel.addFnAttr(kWarpsAreSubGroups);
  requestSize(kernel, kScratch, kScratchHeaderBytes, 0);
  return nullptr;
}

}  // namespace cocl
