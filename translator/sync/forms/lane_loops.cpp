// Where the lanes of a warp are convergent, a CPU needs no scheduler for them. The code between two sync points becomes
// a loop over 32 lanes, the branches that lead to sync points stay outside those loops, and a shuffle reads an array:
//
//   if (warp == 0) x += shfl_down(x, 1);   =>   if (warp == 0) { for (lane) given[lane] = x[lane];
//                                                                for (lane) x[lane] += given[lane + 1]; }
#include "translator/sync/forms/lane_loops.h"

#include "translator/ir/builtins.h"
#include "translator/ir/ir_editing.h"
#include "translator/library/sync/sync_operation.h"
#include "translator/matrix/whole_warps.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/forms/region_loops.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// No other warp runs until this one reaches a block barrier. So a loop without such a barrier that polls for another
// warp's write would never end.
bool mayPollOtherWarps(Function& kernel, ArrayRef<CallInst*> syncPoints) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  const auto polls = [](const Instruction& read) {
    return !read.use_empty() && (read.isAtomic() || read.isVolatile());
  };
  return any_of(loops.getLoopsInPreorder(), [&](const Loop* loop) {
    const auto inside =
        filter_to_vector(syncPoints, [&](const CallInst* syncPoint) { return loop->contains(syncPoint); });
    return !inside.empty() && all_of(inside, isWarpOperation) &&
           any_of(loop->blocks(), [&](const BasicBlock* block) { return any_of(*block, polls); });
  });
}

bool endsRegion(Instruction& instruction) { return syncOperationOf(instruction) || matrix::StandIn::of(instruction); }

// What the code after the instruction may do to memory that other lanes see, up to the next sync point.
ModRefInfo accessesAfter(Instruction& start, const AddressSpaces& spaces) {
  ModRefInfo found = ModRefInfo::NoModRef;
  for (Instruction* next = start.getNextNode(); next; next = next->getNextNode()) {
    if (endsRegion(*next)) return found;
    found |= sharedAccessOf(*next, spaces);
  }
  return ModRefInfo::ModRef;
}

// Each exit costs a loop. These shuffles need none, since their value is ready at that of the warp operation before
// them, and they separate no accesses. The loads of ldmatrix are such, and the halves of a 64-bit shuffle.
SmallPtrSet<const Instruction*, 16> findSharedExits(Function& kernel) {
  const AddressSpaces spaces(*kernel.getParent());
  SmallPtrSet<const Instruction*, 16> sharing;
  for (BasicBlock& block : kernel) {
    const Instruction* owner = nullptr;
    ModRefInfo before = ModRefInfo::NoModRef;
    for (Instruction& operation : make_filter_range(block, endsRegion)) {
      const ModRefInfo after = accessesAfter(operation, spaces);
      const auto* given = syncOperationOf(operation) ? dyn_cast<Instruction>(operation.getOperand(2)) : nullptr;
      if (owner && syncOperationOf(operation) == SyncOperation::Shuffle &&
          (!given || given->getParent() != &block || given->comesBefore(owner)) &&
          (isNoModRef(before) || isNoModRef(after) || !isModSet(before | after))) {
        sharing.insert(&operation);
        before |= after;
      } else {
        owner = isSyncAmong(operation, kWarpOperations) ? &operation : nullptr;
        before = after;
      }
    }
  }
  return sharing;
}

class LaneLoops {
 public:
  LaneLoops(Function& kernel, const DeviceLibrary& library, const Divergence& divergence)
      : kernel_(kernel),
        library_(library),
        builder_(kernel.getContext()),
        uniform_(uniformValuesOf(kernel, divergence)),
        start_(*splitOffAllocations(kernel)),
        regions_(kernel, start_, LoopIndex::Lane, kLanes),
        loops_(kernel, start_, builder_, regions_) {}

  void build() {
    SmallVector<BasicBlock*> blockBarriers;
    sharedExits_ = findSharedExits(kernel_);
    SmallVector<matrix::StandIn> standIns;
    for (CallInst* call : collect<CallInst>(kernel_)) {
      if (const auto standIn = matrix::StandIn::of(*call)) standIns.push_back(*standIn);
    }
    for (const matrix::StandIn& standIn : standIns) isolate(standIn);
    for (CallInst* syncPoint : collectSyncCalls(kernel_)) {
      if (isWarpOperation(syncPoint)) {
        lowerWarpOperation(*syncPoint);
      } else {
        syncPoint->moveBefore(blockBarriers.emplace_back(loops_.addExitBefore(*syncPoint))->begin());
      }
    }
    loops_.addExitsAtReturns();
    loops_.addExitsAtOuterBranches();
    for (ReturnInst* ret : collect<ReturnInst>(kernel_)) blockBarriers.push_back(ret->getParent());
    append_range(blockBarriers, branchesLeadingTo(kernel_, blockBarriers));

    const std::vector<BasicBlock*> entries = loops_.entries();
    regions_.cut(loops_.exits(), entries, uniform_, blockBarriers);
    for (const matrix::StandIn& standIn : standIns) callOnSlots(standIn);
    for (CallInst* copy : callsTo(*kernel_.getParent(), Builtin::OwnCopy)) replace(*copy, copy->getArgOperand(0));
    for (BasicBlock* entry : entries) loopOverWarp(*entry);
    loops_.finish();
  }

 private:
  // Moves the stand-in to an exit of its own, in place of its sync point. Its words and results then have slots.
  void isolate(const matrix::StandIn& standIn) {
    CallInst& call = *standIn.call;
    Instruction* syncPoint = call.getPrevNode();
    while (!syncOperationOf(*syncPoint)) syncPoint = syncPoint->getPrevNode();
    syncPoint->eraseFromParent();
    builder_.SetInsertPoint(&call);
    for (Use& argument : standIn.common) {
      if (isa<Instruction>(argument) && !uniform_.contains(argument))
        uniform_.insert(argument = builder_.CreateFreeze(argument));
    }
    for (Use& word : standIn.words) {
      if (isa<BitCastInst>(word) && cast<BitCastInst>(word)->getSrcTy()->isFloatTy())
        word = cast<BitCastInst>(word)->getOperand(0);
      // Any other value might be computed again where it is used.
      if (!isa<LoadInst, PHINode, ExtractValueInst>(word) || uniform_.contains(word))
        word = callBuiltin(builder_, Builtin::OwnCopy, word->getType(), word.get());
    }
    Instruction* end = loops_.addExitBefore(call)->getTerminator();
    call.moveBefore(end->getIterator());
    SmallDenseMap<unsigned, Instruction*> results;
    for (User* user : to_vector(call.users())) {
      auto& result = *cast<ExtractValueInst>(user);
      const auto [known, isNew] = results.try_emplace(result.getIndices().front(), &result);
      isNew ? result.moveBefore(end->getIterator()) : replace(result, known->second);
    }
  }

  void callOnSlots(const matrix::StandIn& standIn) {
    CallInst& call = *standIn.call;
    SmallVector<Value*> arguments(standIn.common);
    for (const Use& word : standIn.words) arguments.push_back(regions_.slotReadBy(*word));
    const size_t firstResult = arguments.size();
    arguments.resize(standIn.function->arg_size());
    for (User* result : to_vector(call.users())) {
      arguments[firstResult + cast<ExtractValueInst>(result)->getIndices().front()] = regions_.slotWrittenBy(*result);
      if (!result->use_empty()) cast<Instruction>(result->user_back())->eraseFromParent();
      cast<Instruction>(result)->eraseFromParent();
    }
    for (Value*& argument : arguments) {
      if (!argument && !unusedResults_) unusedResults_ = regions_.createWarpLocalArray(builder_.getInt32Ty());
      if (!argument) argument = unusedResults_;
    }
    IRBuilder<>(&call).CreateCall(standIn.function, arguments);
    call.eraseFromParent();
  }

  void loopOverWarp(BasicBlock& entry) {
    loops_.emitConvergentRegion(entry, [&](RegionLoops::Body body) {
      const auto first = [&](uint32_t dimension) { return callForDimension(builder_, Builtin::LocalId, dimension); };
      if (regions_.isSameForAll(entry))
        return loops_.emitOnce({builder_.getInt32(0), {first(0), first(1), first(2)}}, body);
      loops_.emitLoop(builder_.getInt32(kLanes), regions_.loopPropertyFor(entry), [&](Value* lane, BasicBlock* next) {
        body({lane, {builder_.CreateNSWAdd(first(0), lane), first(1), first(2)}}, next);
      });
    });
  }

  void lowerWarpOperation(CallInst& syncPoint) {
    const SyncOperation operation = syncOperationOf(syncPoint).value_or(SyncOperation::WarpSync);
    Value* result = builder_.getInt32(operation == SyncOperation::Converge ? ~0U : 0);
    if (!sharedExits_.contains(&syncPoint)) lastExit_ = loops_.addExitBefore(syncPoint);
    if (isAmong(operation, kExchanges) && !syncPoint.use_empty()) {
      AllocaInst* given = regions_.createWarpLocalArray(builder_.getInt32Ty());
      builder_.SetInsertPoint(lastExit_->getSinglePredecessor()->getTerminator());
      builder_.CreateStore(syncPoint.getArgOperand(2), element(given, ThreadRegions::ownRank(builder_)));
      result = emitResult(syncPoint, operation, given, *lastExit_);
    }
    if (uniform_.erase(&syncPoint) && isa<Instruction>(result)) uniform_.insert(result);
    replace(syncPoint, result);
  }

  // A result that is the same for all lanes is computed once, in the region exit, outside the loop over lanes.
  Value* emitResult(CallInst& syncPoint, SyncOperation operation, AllocaInst* given, BasicBlock& regionExit) {
    builder_.SetInsertPoint(&syncPoint);
    if (operation == SyncOperation::Shuffle)
      return builder_.CreateLoad(syncPoint.getType(), element(given, syncPoint.getArgOperand(3)));
    Value* mask = syncPoint.getArgOperand(1);
    const auto combine = [&](IRBuilderBase& builder, Value* lanes, Value* own) {
      return builder.CreateCall(library_.import(*kernel_.getParent(), "__cocl_combine_lanes"),
                                {syncPoint.getArgOperand(0), given, lanes, own});
    };
    if (operation == SyncOperation::Match || (operation != SyncOperation::Ballot && !isa<Constant>(mask)))
      return combine(builder_, mask, syncPoint.getArgOperand(2));
    IRBuilder<> once(regionExit.getTerminator());
    Value* whole = combine(once, isa<Constant>(mask) ? mask : once.getInt32(~0U), once.getInt32(0));
    uniform_.insert(whole);
    return isa<Constant>(mask) ? whole : builder_.CreateAnd(whole, mask);
  }

  Value* element(AllocaInst* array, Value* lane) {
    return builder_.CreateInBoundsGEP(builder_.getInt32Ty(), array, lane);
  }

  Function& kernel_;
  const DeviceLibrary& library_;
  IRBuilder<> builder_;
  UniformValues uniform_;
  BasicBlock& start_;
  ThreadRegions regions_;
  RegionLoops loops_;
  SmallPtrSet<const Instruction*, 16> sharedExits_;
  BasicBlock* lastExit_ = nullptr;
  AllocaInst* unusedResults_ = nullptr;
};

}  // namespace

const char* loopOverLanes(Function& kernel, const DeviceLibrary& library) {
  // Operations that follow each other are found within a basic block.
  for (BasicBlock& block : make_early_inc_range(kernel)) MergeBlockIntoPredecessor(&block);
  const SmallVector<CallInst*> syncPoints = collectSyncCalls(kernel);
  const Divergence divergence = findDivergence(kernel, Level::Warp);
  if ((operationsUsedBy(syncPoints) & bitOf(SyncOperation::BarrierCount)) != 0) return "it counts threads at a barrier";
  if (!canSyncInPlace(syncPoints, divergence)) return "a warp's lanes may diverge at an operation";
  if (mayPollOtherWarps(kernel, syncPoints)) return "a warp may spin until another has run";
  LaneLoops(kernel, library, divergence).build();
  return nullptr;
}

}  // namespace cocl
