// CUDA lets threads return before a barrier, and one warp shuffle while the others do not. OpenCL wants every work-item
// at every barrier. This turns each __cocl_sync into the cheapest library code that is provably right:
//   - loops over the threads of the block, in the CPU profile, or over its warps and their lanes, in the warps profile;
//   - sub-group operations, in that profile, if each warp reaches its operations together and the block its barriers;
//   - barriers in place, if the whole block reaches each wait together;
//   - else the resumable form.
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/forms/looped_form.h"
#include "translator/sync/forms/resumable_form.h"
#include "translator/sync/lift_meetings.h"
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

void lowerInPlace(ArrayRef<CallInst*> waits, Function& waitTogether) {
  for (CallInst* wait : waits) {
    wait->setCalledFunction(&waitTogether);
    inlineCall(*wait);
  }
}

bool lowerToSubGroups(Function& kernel, ArrayRef<CallInst*> waits, const DeviceLibrary& library) {
  const SmallVector<CallInst*> ofWarp = filter_to_vector(waits, isOfWarp);
  const SmallVector<CallInst*> ofBlock = filter_to_vector(waits, std::not_fn(isOfWarp));
  if (!canMeetInPlace(ofWarp, findDivergence(kernel, Level::Warp)) ||
      !findDivergence(kernel, Level::Block).areReachedTogether(ofBlock))
    return false;
  lowerInPlace(ofWarp, *library.import(*kernel.getParent(), "__cocl_wait_in_sub_group"));
  lowerInPlace(ofBlock, *library.import(*kernel.getParent(), "__cocl_wait_together"));
  kernel.addFnAttr(kWarpsAreSubGroups);
  return true;
}

}  // namespace

void lowerSync(Module& module, PassContext& context) {
  // In the warps profile one work-item must run the block, even if the lanes need not meet in blocks of that shape.
  const bool mustLoop = context.target.warpLoops;
  if (callsTo(module, kSyncPrimitive).empty() && !mustLoop) return;
  inlineCallersOf(module, kSyncPrimitive);
  Function& kernel = kernelOf(module);
  EliminateUnreachableBlocks(kernel);
  liftMeetings(kernel, context.facts.wholeWarps ? Level::Warp : Level::Block);
  SmallVector<CallInst*> waits = collectSyncCalls(kernel);
  const uint32_t operations = operationsUsedBy(waits);
  context.lanesMeet = (operations & kWarpOperations) != 0;
  const bool suspends = (operations & bitOf(SyncOperation::Suspend)) != 0;
  requestSize(kernel, kScratch, kScratchHeaderBytes, (operations & kWarpOperations) != 0 ? kScratchBytesPerThread : 0);
  const auto isStack = [](const AllocaInst* array) { return array->hasMetadata(kStackMetadata); };
  const bool mayLoop = !suspends && none_of(collect<AllocaInst>(module), isStack);
  if (mayLoop && (operations & kWarpOperations) != 0 && context.target.warpLoops) {
    if (!loopOverWarps(kernel, context.library)) return context.giveUp();
  } else if (mayLoop && (mustLoop || context.target.threadLoops)) {
    loopOverThreads(kernel, context.library);
  } else if (mustLoop) {
    return context.giveUp();
  } else if (!suspends && (operations & kWarpOperations) != 0 && context.target.subGroupWidth != 0) {
    if (!lowerToSubGroups(kernel, waits, context.library)) return context.giveUp();
    requestSize(kernel, kScratch, kScratchHeaderBytes, 0);
  } else if (mayLoop && hasFewBarrierPaths(kernel) && canMeetInPlace(waits, findDivergence(kernel, Level::Block)) &&
             meetBeforeJoins(kernel, waits)) {
    // Not for a kernel without a looped form: PoCL would run it, and miscompiles some barriers in branches.
    lowerInPlace(waits, *context.library.import(module, "__cocl_wait_together"));
  } else {
    makeResumable(kernel, context.library);
  }
  inlineFunctions(module, [](const Function& function) { return function.hasFnAttribute(Attribute::AlwaysInline); });
  simplify(module);
}

}  // namespace cocl
