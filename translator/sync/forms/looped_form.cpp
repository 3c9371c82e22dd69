// The looped form of a kernel with sync points, for `target.threadLoops`. A CPU's driver would itself make loops over
// the work-items between barriers, but PoCL takes minutes for a few dozen barriers. So the loops are made here, and the
// driver sees a kernel without barriers in which one work-item runs a whole block. The idea is MCUDA's (Stratton, Stone
// and Hwu, LCPC 2008).
//
// If the block is convergent at every sync point, the branches that lead to sync points stay outside the loops:
//
//   while (c) { a; sync; b; }   =>   while (c) { for (thread) a; for (thread) b; }
//
// Otherwise each thread has a resume point, and a scheduler runs the warps in time slices; see
// library/sync/warp_schedule.cu:
//
//   a; if (c) { sync; b; }      =>   for (;;) switch (next_time_slice()) {
//                                      0: for (lane at 0) { a; state = c ? waits before 1 : ended; } break
//                                      1: for (lane at 1) { b; state = ended; } break
//                                      default: return }
//
// For loops over warps, lane_loops.cpp first makes each warp one thread. The block's warps must then be convergent.
#include "translator/sync/forms/looped_form.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/library/sync/warp_schedule.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/forms/lane_loops.h"
#include "translator/sync/forms/region_loops.h"
#include "translator/sync/make_convergent.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// In a kernel with more regions, they are too short to gain from vectorising, which nearly doubles the driver's time to
// build them.
constexpr size_t kMostVectorRegions = 32;

bool hasResult(SyncOperation operation) {
  using enum SyncOperation;
  return !is_contained({Barrier, Yield, Pause, WarpSync}, operation);
}

uint32_t flagsOf(SyncOperation operation) {
  if (isAmong(operation, kBarriers)) return kIsAtBarrier;
  return operation == SyncOperation::Yield || operation == SyncOperation::Pause ? kHasYielded : 0;
}

// The most threads that the block may have, in whole warps.
uint32_t paddedThreads(const image::LaunchFacts& facts) {
  return facts.knowsBlock() ? alignTo(facts.block[0] * facts.block[1] * facts.block[2], kLanes) : kLargestBlock;
}

// Atomics on shared memory can be plain accesses, since the one work-item that runs the block is alone in seeing that
// memory.
void makeSharedAtomicsPlain(Function& kernel) {
  const AddressSpaces spaces(*kernel.getParent());
  SmallVector<Instruction*> atomics = collect(kernel);
  erase_if(atomics, [&](Instruction* access) {
    return !isa<AtomicRMWInst, AtomicCmpXchgInst>(access) || spaces.of(**accessedAddress(*access)) != kInShared ||
           (isa<AtomicRMWInst>(access) && !access->getType()->isIntegerTy() &&
            cast<AtomicRMWInst>(access)->getOperation() != AtomicRMWInst::FAdd);
  });
  for (Instruction* access : atomics) {
    isa<AtomicRMWInst>(access) ? lowerAtomicRMWInst(cast<AtomicRMWInst>(access))
                               : lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(access));
  }
}

class LoopedForm {
 public:
  LoopedForm(Function& kernel, const PassContext& context, LoopIndex loopIndex, const Divergence& divergence)
      : kernel_(kernel),
        library_(context.library),
        builder_(kernel.getContext()),
        loopIndex_(loopIndex),
        isConvergent_(canSyncInPlace(collectSyncCalls(kernel), divergence)),
        uniform_(isConvergent_ ? uniformValuesOf(kernel, divergence) : UniformValues()),
        start_(*splitOffAllocations(kernel)),
        regions_(kernel, start_, loopIndex, paddedThreads(context.facts)),
        loops_(kernel, start_, builder_, regions_),
        schedule_(createEntryAlloca(kernel, byteArrayType(kernel.getContext(), sizeof(WarpSchedule)),
                                    Align(alignof(WarpSchedule)))) {}

  void build() {
    if (!isConvergent_) convergeAtLatches(kernel_);
    const SmallVector<CallInst*> syncPoints = collectSyncCalls(kernel_);
    used_ = operationsUsedBy(syncPoints);
    for (CallInst* syncPoint : syncPoints) addExitAt(*syncPoint);
    loops_.addExitsAtReturns();
    isConvergent_ ? loops_.addExitsAtOuterBranches() : loops_.addExitsAtMerges();

    const std::vector<BasicBlock*> entries = loops_.entries();
    regions_.cut(loops_.exits(), entries, uniform_);
    if (isConvergent_) {
      for (BasicBlock* entry : entries) loopOverBlock(*entry);
    } else {
      scheduleWarps(entries);
    }
    loops_.finish();
    makeSharedAtomicsPlain(kernel_);
  }

 private:
  void addExitAt(CallInst& syncPoint) {
    const SyncOperation operation = syncOperationOf(syncPoint).value_or(SyncOperation::Barrier);
    const bool needsResult = hasResult(operation) && !syncPoint.use_empty();
    const auto publish = [&](size_t field, unsigned argument) {
      builder_.CreateStore(syncPoint.getArgOperand(argument), element(field, ThreadRegions::ownRank(builder_)));
    };
    builder_.SetInsertPoint(&syncPoint);
    if (isAmong(operation, isConvergent_ ? kCombinations : kMaskedOperations))
      publish(offsetof(WarpSchedule, masks), 1);
    if (hasResult(operation) && operation != SyncOperation::Converge) publish(offsetof(WarpSchedule, values), 2);
    if (operation == SyncOperation::Shuffle) publish(offsetof(WarpSchedule, operands), 3);

    BasicBlock* regionExit = loops_.addExitBefore(syncPoint);
    operations_[regionExit] = operation;
    builder_.SetInsertPoint(regionExit->getTerminator());
    if (isConvergent_ && needsResult)
      callLibrary("__cocl_execute_for_block", {schedule_, builder_.getInt32(static_cast<uint32_t>(operation))});
    builder_.SetInsertPoint(&syncPoint);
    Value* result = builder_.getInt32(0);
    if (needsResult) {
      result = builder_.CreateLoad(syncPoint.getType(),
                                   element(offsetof(WarpSchedule, results), ThreadRegions::ownRank(builder_)));
    }
    if (uniform_.erase(&syncPoint) && needsResult) uniform_.insert(result);
    replace(syncPoint, result);
  }

  StringRef hintFor(BasicBlock& entry) const {
    if (loopIndex_ == LoopIndex::Warp) return kPlainLoop;
    return regions_.loopPropertyFor(entry);
  }

  void loopOverBlock(BasicBlock& entry) {
    loops_.emitConvergentRegion(entry, [&](RegionLoops::Body body) {
      if (Value* zero = builder_.getInt32(0); regions_.isSameForAll(entry))
        return loops_.emitOnce({zero, {zero, zero, zero}}, body);
      Value* width = builder_.getInt32(loopIndex_ == LoopIndex::Warp ? kLanes : 1);
      const std::array size{builder_.CreateExactUDiv(blockSize(0), width), blockSize(1), blockSize(2)};
      loops_.emitLoop(size[2], {}, [&](Value* z, BasicBlock* nextZ) {
        loops_.emitLoop(size[1], {}, [&](Value* y, BasicBlock* nextY) {
          Value* first = builder_.CreateNSWMul(builder_.CreateNSWAdd(builder_.CreateNSWMul(z, size[1]), y), size[0]);
          loops_.emitLoop(size[0], hintFor(entry), [&](Value* x, BasicBlock* nextX) {
            body({builder_.CreateNSWAdd(first, x), {builder_.CreateNSWMul(x, width), y, z}}, nextX);
          });
          builder_.CreateBr(nextY);
        });
        builder_.CreateBr(nextZ);
      });
    });
  }

  void scheduleWarps(ArrayRef<BasicBlock*> entries) {
    DenseMap<const BasicBlock*, uint32_t> resumePoints;
    for (const BasicBlock* entry : entries) resumePoints.try_emplace(entry, resumePoints.size());
    const auto stateAt = [&](BasicBlock& regionExit) {
      if (succ_empty(&regionExit)) return kHasEnded;
      const auto found = operations_.find(&regionExit);
      const uint32_t ready = resumePoints[regionExit.getSingleSuccessor()] << kResumePointShift;
      return found == operations_.end() ? ready : ready | flagsOf(found->second) | static_cast<uint32_t>(found->second);
    };

    BasicBlock* dispatch = loops_.newBlock();
    BasicBlock* end = loops_.newBlock();
    ReturnInst::Create(kernel_.getContext(), end);
    builder_.SetInsertPoint(kernel_.front().getTerminator());
    callLibrary("__cocl_start_warp_schedule", schedule_);
    kernel_.front().getTerminator()->setSuccessor(0, dispatch);
    builder_.SetInsertPoint(dispatch);
    Value* resumePoint = callLibrary("__cocl_next_time_slice", {schedule_, builder_.getInt32(used_)});
    const auto read = [&](size_t field) {
      return builder_.CreateLoad(builder_.getInt32Ty(), element(field, builder_.getInt32(0)));
    };
    Value* first = read(offsetof(WarpSchedule, firstOfWarp));
    Value* firstLane = read(offsetof(WarpSchedule, firstLane));
    Value* laneCount = read(offsetof(WarpSchedule, laneCount));
    SwitchInst* choice = builder_.CreateSwitch(resumePoint, end);

    for (BasicBlock* entry : entries) {
      builder_.SetInsertPoint(loops_.newBlock());
      choice->addCase(builder_.getInt32(resumePoints[entry]), builder_.GetInsertBlock());
      const StringRef hint = entries.size() > kMostVectorRegions ? StringRef(kPlainLoop) : hintFor(*entry);
      loops_.emitLoop(laneCount, hint, [&](Value* step, BasicBlock* nextLane) {
        Value* lane = builder_.CreateNSWAdd(firstLane, step);
        Thread thread{.rank = builder_.CreateNSWAdd(first, lane)};
        Value* state = element(offsetof(WarpSchedule, states), thread.rank);
        for (auto [dimension, index] : enumerate(thread.index))
          index = callLibrary("__cocl_index_of_lane", {first, lane, builder_.getInt32(dimension)});
        regions_.emit(*entry, builder_, thread, *choice, [&](BasicBlock& regionExit) {
          builder_.CreateStore(builder_.getInt32(stateAt(regionExit)), state);
          builder_.CreateBr(nextLane);
        });
      });
      builder_.CreateBr(dispatch);
    }
  }

  Value* element(size_t field, Value* rank) {
    return builder_.CreateInBoundsGEP(builder_.getInt32Ty(),
                                      builder_.CreateInBoundsPtrAdd(schedule_, builder_.getInt64(field)), rank);
  }

  Value* blockSize(uint32_t dimension) { return callForDimension(builder_, Builtin::LocalSize, dimension); }

  Value* callLibrary(StringRef name, ArrayRef<Value*> arguments) {
    return builder_.CreateCall(library_.import(*kernel_.getParent(), name), arguments);
  }

  Function& kernel_;
  const DeviceLibrary& library_;
  IRBuilder<> builder_;
  const LoopIndex loopIndex_;
  const bool isConvergent_;
  UniformValues uniform_;
  BasicBlock& start_;
  ThreadRegions regions_;
  RegionLoops loops_;
  AllocaInst* schedule_;
  uint32_t used_ = 0;
  DenseMap<const BasicBlock*, SyncOperation> operations_;  // by region exit
};

}  // namespace

Attempt loopOverThreads(Function& kernel, const PassContext& context) {
  liftReconvergencePoints(kernel, Level::Block);
  inlineThreadDependentCalls(kernel);
  LoopedForm(kernel, context, LoopIndex::Thread, findDivergence(kernel, Level::Block)).build();
  return {};
}

Attempt loopOverWarps(Function& kernel, const PassContext& context) {
  liftReconvergencePoints(kernel, Level::Warp);
  inlineThreadDependentCalls(kernel);
  if (const char* obstacle = loopOverLanes(kernel, context.library)) return {obstacle};
  const Divergence divergence = findDivergence(kernel, Level::Block);
  if (!divergence.areConvergent(collectSyncCalls(kernel))) return {"its warps may diverge at a barrier"};
  LoopedForm(kernel, context, LoopIndex::Warp, divergence).build();
  return {};
}

}  // namespace cocl
