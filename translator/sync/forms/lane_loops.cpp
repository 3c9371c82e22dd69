// Where the lanes of a warp keep together, a CPU needs no scheduler for them. The code between two waits becomes a loop
// over 32 lanes, the branches that lead to waits stay outside those loops, and a shuffle reads an array:
//
//   if (warp == 0) x += shfl_down(x, 1);   =>   if (warp == 0) { for (lane) given[lane] = x[lane];
//                                                                for (lane) x[lane] += given[lane + 1]; }
#include "translator/sync/forms/lane_loops.h"

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/library/sync/sync_operation.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/forms/region_loops.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// A warp keeps the work-item until it waits for the block, so it must not go round a loop watching for another warp.
bool mayWatchOtherWarps(Function& kernel, ArrayRef<CallInst*> waits) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  const auto watches = [](const Instruction& read) {
    return !read.use_empty() && (read.isAtomic() || read.isVolatile());
  };
  return any_of(loops.getLoopsInPreorder(), [&](const Loop* loop) {
    const auto inside = filter_to_vector(waits, [&](const CallInst* wait) { return loop->contains(wait); });
    return !inside.empty() && all_of(inside, isOfWarp) &&
           any_of(loop->blocks(), [&](const BasicBlock* block) { return any_of(*block, watches); });
  });
}

class LaneLoops {
 public:
  LaneLoops(Function& kernel, const DeviceLibrary& library, const Divergence& divergence)
      : kernel_(kernel),
        library_(library),
        builder_(kernel.getContext()),
        common_(commonValuesOf(kernel, divergence)),
        start_(*splitOffAllocations(kernel)),
        regions_(kernel, start_, Unit::Lane, kLanes),
        loops_(kernel, start_, builder_, regions_) {}

  void build() {
    SmallVector<BasicBlock*> blockStops;
    for (CallInst* wait : collectSyncCalls(kernel_)) {
      if (isOfWarp(wait)) {
        carryOut(*wait);
      } else {
        wait->moveBefore(blockStops.emplace_back(loops_.stopBefore(*wait))->begin());
      }
    }
    loops_.stopAtExits();
    loops_.stopAtOuterBranches();
    for (ReturnInst* exit : collect<ReturnInst>(kernel_)) blockStops.push_back(exit->getParent());
    append_range(blockStops, branchesLeadingTo(kernel_, blockStops));

    const std::vector<BasicBlock*> heads = loops_.heads();
    regions_.cut(loops_.stops(), heads, common_, blockStops);
    for (BasicBlock* head : heads) loopOverWarp(*head);
    loops_.finish();
  }

 private:
  void loopOverWarp(BasicBlock& head) {
    loops_.loopTogether(head, [&](RegionLoops::Body body) {
      const auto first = [&](uint32_t dimension) { return callForDimension(builder_, Builtin::LocalId, dimension); };
      loops_.emitLoop(builder_.getInt32(kLanes), regions_.loopPropertyFor(head), [&](Value* lane, BasicBlock* next) {
        body({lane, {builder_.CreateNSWAdd(first(0), lane), first(1), first(2)}}, next);
      });
    });
  }

  void carryOut(CallInst& wait) {
    const SyncOperation operation = syncOperationOf(wait).value_or(SyncOperation::WarpSync);
    Value* result = builder_.getInt32(operation == SyncOperation::Converge ? ~0U : 0);
    if (!isAmong(operation, kExchanges) || wait.use_empty()) {
      loops_.stopBefore(wait);
    } else {
      AllocaInst* given = regions_.createBriefArray(builder_.getInt32Ty());
      builder_.SetInsertPoint(&wait);
      builder_.CreateStore(wait.getArgOperand(2), element(given, ThreadRegions::ownRank(builder_)));
      result = answer(wait, operation, given, *loops_.stopBefore(wait));
    }
    if (common_.erase(&wait) && isa<Instruction>(result)) common_.insert(result);
    replace(wait, result);
  }

  // What is the same for all lanes is worked out once, in the stop.
  Value* answer(CallInst& wait, SyncOperation operation, AllocaInst* given, BasicBlock& stop) {
    builder_.SetInsertPoint(&wait);
    if (operation == SyncOperation::Shuffle)
      return builder_.CreateLoad(wait.getType(), element(given, wait.getArgOperand(3)));
    Value* mask = wait.getArgOperand(1);
    const auto combine = [&](IRBuilderBase& builder, Value* lanes, Value* own) {
      return builder.CreateCall(library_.import(*kernel_.getParent(), "__cocl_combine_lanes"),
                                {wait.getArgOperand(0), given, lanes, own});
    };
    if (operation == SyncOperation::Match || (operation != SyncOperation::Ballot && !isa<Constant>(mask)))
      return combine(builder_, mask, wait.getArgOperand(2));
    IRBuilder<> once(stop.getTerminator());
    Value* whole = combine(once, isa<Constant>(mask) ? mask : once.getInt32(~0U), once.getInt32(0));
    common_.insert(whole);
    return isa<Constant>(mask) ? whole : builder_.CreateAnd(whole, mask);
  }

  Value* element(AllocaInst* array, Value* lane) {
    return builder_.CreateInBoundsGEP(builder_.getInt32Ty(), array, lane);
  }

  Function& kernel_;
  const DeviceLibrary& library_;
  IRBuilder<> builder_;
  CommonValues common_;
  BasicBlock& start_;
  ThreadRegions regions_;
  RegionLoops loops_;
};

}  // namespace

const char* loopOverLanes(Function& kernel, const DeviceLibrary& library) {
  const SmallVector<CallInst*> waits = collectSyncCalls(kernel);
  const Divergence divergence = findDivergence(kernel, Level::Warp);
  if ((operationsUsedBy(waits) & bitOf(SyncOperation::BarrierCount)) != 0) return "it counts threads at a barrier";
  if (!canMeetInPlace(waits, divergence)) return "a warp's lanes may reach an operation apart";
  if (mayWatchOtherWarps(kernel, waits)) return "a warp may spin until another has run";
  LaneLoops(kernel, library, divergence).build();
  return nullptr;
}

}  // namespace cocl
