#include "translator/sync/forms/in_place.h"

#include "translator/ir/inlining.h"
#include "translator/ir/llvm_passes.h"
#include "translator/matrix/lower_matrices.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/block_shape.h"
#include "translator/sync/drop_needless_waits.h"
#include "translator/sync/make_convergent.h"
#include "translator/sync/shuffle_patterns.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

constexpr const char* kConditionalBarriers = "the driver miscompiles its conditional barriers";
constexpr const char* kLatePartners = "its threads may wait for each other at different sync points";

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

// Inlines the library function in place of each sync point. It takes their arguments, and one more.
void inlineAtEach(ArrayRef<CallInst*> syncPoints, const PassContext& context, StringRef name, Value* last) {
  if (syncPoints.empty()) return;
  Function* definition = context.library.import(*syncPoints.front()->getModule(), name);
  for (CallInst* syncPoint : syncPoints) {
    SmallVector<Value*> arguments(syncPoint->args());
    arguments.push_back(last);
    CallInst* call = IRBuilder<>(syncPoint).CreateCall(definition, arguments);
    replace(*syncPoint, call);
    inlineCall(*call);
  }
}

// A shuffle needs no barrier of its own if the one before it has exchanged the same value, with no access between them.
void shareExchanges(Function& kernel) {
  const AddressSpaces spaces(*kernel.getParent());
  DenseMap<const BasicBlock*, const Value*> exchangedAtEnd;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel)) {
    const Value* exchanged = exchangedAtEnd.lookup(block->getSinglePredecessor());
    for (Instruction& instruction : *block) {
      const std::optional<SyncOperation> operation = syncOperationOf(instruction);
      if (operation == SyncOperation::Shuffle) {
        if (instruction.getOperand(2) == exchanged)
          instruction.setOperand(0,
                                 ConstantInt::get(instruction.getType(), static_cast<uint32_t>(SyncOperation::Reread)));
        exchanged = instruction.getOperand(2);
      } else if (operation || !isNoModRef(sharedAccessOf(instruction, spaces))) {
        exchanged = nullptr;
      }
    }
    if (block->getSingleSuccessor()) exchangedAtEnd[block] = exchanged;
  }
}

void syncThroughBarriers(Function& kernel, ArrayRef<CallInst*> syncPoints, const PassContext& context) {
  requestScratch(kernel, (operationsUsedBy(syncPoints) & kExchanges) != 0 ? kExchangeBytesPerThread : 0);
  IRBuilder<> builder(kernel.getContext());
  AllocaInst* turn = createEntryAlloca(kernel, builder.getInt32Ty());
  builder.SetInsertPoint(kernel.front().getFirstNonPHIOrDbgOrAlloca());
  builder.CreateStore(builder.getInt32(0), turn);
  inlineAtEach(syncPoints, context, "__cocl_sync_in_place", turn);
}

void shuffleInPatterns(Function& kernel, const PassContext& context) {
  Function* definition = context.library.import(*kernel.getParent(), "__cocl_shuffle_in_pattern");
  for (CallInst* syncPoint : collectSyncCalls(kernel)) {
    const std::optional<RegularShuffle> shuffle = asRegularShuffle(*syncPoint);
    if (!shuffle) continue;
    IRBuilder<> builder(syncPoint);
    CallInst* call = builder.CreateCall(
        definition, {syncPoint->getArgOperand(2), builder.getInt32(static_cast<uint32_t>(shuffle->pattern)),
                     builder.getInt32(shuffle->number)});
    replace(*syncPoint, call);
    inlineCall(*call);
  }
}

// Whether all the lanes of a warp, and of a wider sub-group, are at each instruction of the matrix unit.
bool isConvergentAcrossLanes(Function& kernel, uint32_t width) {
  const auto isForUnit = [](const CallInst* call) {
    return call->getCalledFunction() && call->getCalledFunction()->hasFnAttribute(kUsesMatrixUnit);
  };
  return findDivergenceInTiles(kernel, std::max(width, kLanes))
      .areConvergent(filter_to_vector(collect<CallInst>(kernel), isForUnit));
}

// Code for one shape of block must be made again for another, so only a kernel that gains much from it assumes one.
void assumeKnownBlock(Function& kernel, const image::LaunchFacts& facts) {
  if (!facts.knowsBlock()) return;
  assumeBlock(kernel, facts.block);
  // InstCombine would turn branches round, and lose the order of their arms that mark-implicit-sync has chosen.
  runLlvmPasses(*kernel.getParent(), "function(instsimplify)");
}

}  // namespace

Attempt lowerInPlace(Function& kernel, const PassContext& context) {
  const image::Quirks& quirks = context.target.quirks;
  const bool usesWarps = (operationsUsedBy(collectSyncCalls(kernel)) & kWarpOperations) != 0;
  if (usesWarps) assumeKnownBlock(kernel, context.facts);
  const Level warps = assumedBlockOf(kernel) || context.facts.wholeWarps ? Level::Warp : Level::Block;
  // Such a driver miscompiles some of the conditional barriers that votes and schedulers bring.
  if (quirks.needsBarrierAtJoins) {
    liftReconvergencePoints(kernel, Level::Block);
    if (!canSyncInPlace(collectSyncCalls(kernel), findDivergence(kernel, Level::Block)))
      return {.obstacle = kConditionalBarriers};
  }
  const Scheduled scheduled = makeConvergent(kernel, context, warps, false, Scheduled::Parts);
  if (scheduled > Scheduled::Parts) return {.obstacle = kLatePartners};
  dropNeedlessWaits(kernel, kBarriers | kWarpOperations);
  SmallVector<CallInst*> syncPoints = collectSyncCalls(kernel);
  if (quirks.isSlowWithBarriers && !hasFewBarrierPaths(kernel))
    return {.obstacle = "too many paths lead through its barriers"};
  if (quirks.needsBarrierAtJoins && !addBarriersBeforeJoins(kernel, syncPoints))
    return {.obstacle = kConditionalBarriers};
  shareExchanges(kernel);
  syncThroughBarriers(kernel, syncPoints, context);
  return {.hasScheduler = scheduled != Scheduled::Nothing};
}

Attempt lowerToSubGroups(Function& kernel, const PassContext& context) {
  assumeKnownBlock(kernel, context.facts);
  markRegularShuffles(kernel, context.target.subGroupWidth);
  // A CPU's sub-groups are made by its vectoriser.
  const Scheduled most = context.target.quirks.misvectorizesScheduler ? Scheduled::Nothing : Scheduled::Everything;
  const Scheduled scheduled = makeConvergent(kernel, context, Level::Warp, true, most);
  if (scheduled > most) return {.obstacle = "the driver miscompiles a scheduler in them"};
  if (kernel.hasFnAttribute(kUsesMatrixUnit) && !isConvergentAcrossLanes(kernel, context.target.subGroupWidth))
    throw MatrixUnitIsUnusable();
  dropNeedlessWaits(kernel, (kBarriers | kWarpOperations) & ~kExchanges);
  shuffleInPatterns(kernel, context);
  const SmallVector<CallInst*> syncPoints = collectSyncCalls(kernel);
  const SmallVector<CallInst*> warpOperations = filter_to_vector(syncPoints, isWarpOperation);
  syncThroughBarriers(kernel, filter_to_vector(syncPoints, std::not_fn(isWarpOperation)), context);
  inlineAtEach(warpOperations, context, "__cocl_sync_in_sub_group",
               ConstantInt::getBool(kernel.getContext(), !assumedBlockOf(kernel)));
  kernel.addFnAttr(kOnSubGroups);
  return {.hasScheduler = scheduled != Scheduled::Nothing};
}

}  // namespace cocl
