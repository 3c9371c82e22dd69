// The form of a kernel that waits, for a CPU. Its driver would make loops over the work-items between barriers, but
// PoCL takes minutes for a few dozen of them. Here the loops are made at once, and the driver sees a kernel without
// barriers in which one work-item is a whole block. The idea is MCUDA's (Stratton, Stone and Hwu, LCPC 2008).
//
// If the block reaches each wait together, the branches that lead to waits stay outside the loops:
//
//   while (c) { a; sync; b; }   =>   while (c) { for (thread) a; for (thread) b; }
//
// Otherwise each thread has a place, and the warps take turns; see library/sync/turns.cu:
//
//   a; if (c) { sync; b; }      =>   for (;;) switch (next_turn()) {
//                                      0: for (lane at 0) { a; state = c ? waits before 1 : ended; } break
//                                      1: for (lane at 1) { b; state = ended; } break
//                                      default: return }
//
// For loops over warps, lane_loops.cpp first makes each warp one thread. The block's warps must then be together.
#include "translator/sync/forms/looped_form.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "translator/ir/conventions.h"
#include "translator/ir/inlining.h"
#include "translator/ir/ir_editing.h"
#include "translator/library/sync/turns.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/forms/lane_loops.h"
#include "translator/sync/forms/region_loops.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// With more, the regions are too short to gain from vectors, which nearly double the driver's time to build them.
constexpr size_t kMostVectorPlaces = 32;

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

// No other work-item sees the block's shared memory.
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
  LoopedForm(Function& kernel, const PassContext& context, Unit unit, const Divergence& divergence)
      : kernel_(kernel),
        library_(context.library),
        builder_(kernel.getContext()),
        unit_(unit),
        together_(canMeetInPlace(collectSyncCalls(kernel), divergence)),
        common_(together_ ? commonValuesOf(kernel, divergence) : CommonValues()),
        start_(*splitOffAllocations(kernel)),
        regions_(kernel, start_, unit, paddedThreads(context.facts)),
        loops_(kernel, start_, builder_, regions_),
        turns_(createEntryAlloca(kernel, byteArrayType(kernel.getContext(), sizeof(Turns)), Align(alignof(Turns)))) {}

  void build() {
    if (!together_) convergeAtLatches(kernel_);
    const SmallVector<CallInst*> waits = collectSyncCalls(kernel_);
    used_ = operationsUsedBy(waits);
    for (CallInst* wait : waits) stopAt(*wait);
    loops_.stopAtExits();
    together_ ? loops_.stopAtOuterBranches() : loops_.stopAtMerges();

    const std::vector<BasicBlock*> heads = loops_.heads();
    regions_.cut(loops_.stops(), heads, common_);
    if (together_) {
      for (BasicBlock* head : heads) loopOverBlock(*head);
    } else {
      takeTurns(heads);
    }
    loops_.finish();
    makeSharedAtomicsPlain(kernel_);
  }

 private:
  void stopAt(CallInst& wait) {
    const SyncOperation operation = syncOperationOf(wait).value_or(SyncOperation::Barrier);
    const bool isAnswered = hasResult(operation) && !wait.use_empty();
    const auto publish = [&](size_t field, unsigned argument) {
      builder_.CreateStore(wait.getArgOperand(argument), element(field, ThreadRegions::ownRank(builder_)));
    };
    builder_.SetInsertPoint(&wait);
    if (isAmong(operation, together_ ? kCombinations : kMaskedOperations)) publish(offsetof(Turns, masks), 1);
    if (hasResult(operation) && operation != SyncOperation::Converge) publish(offsetof(Turns, values), 2);
    if (operation == SyncOperation::Shuffle) publish(offsetof(Turns, operands), 3);

    BasicBlock* stop = loops_.stopBefore(wait);
    operations_[stop] = operation;
    builder_.SetInsertPoint(stop->getTerminator());
    if (together_ && isAnswered)
      callLibrary("__cocl_carry_out_for_all", {turns_, builder_.getInt32(static_cast<uint32_t>(operation))});
    builder_.SetInsertPoint(&wait);
    Value* result = builder_.getInt32(0);
    if (isAnswered) {
      result = builder_.CreateLoad(wait.getType(), element(offsetof(Turns, results), ThreadRegions::ownRank(builder_)));
    }
    if (common_.erase(&wait) && isAnswered) common_.insert(result);
    replace(wait, result);
  }

  StringRef hintFor(BasicBlock& head) const {
    if (unit_ == Unit::Warp) return kPlainLoop;
    return regions_.loopPropertyFor(head);
  }

  void loopOverBlock(BasicBlock& head) {
    loops_.loopTogether(head, [&](RegionLoops::Body body) {
      Value* width = builder_.getInt32(unit_ == Unit::Warp ? kLanes : 1);
      const std::array size{builder_.CreateExactUDiv(blockSize(0), width), blockSize(1), blockSize(2)};
      loops_.emitLoop(size[2], {}, [&](Value* z, BasicBlock* nextZ) {
        loops_.emitLoop(size[1], {}, [&](Value* y, BasicBlock* nextY) {
          Value* first = builder_.CreateNSWMul(builder_.CreateNSWAdd(builder_.CreateNSWMul(z, size[1]), y), size[0]);
          loops_.emitLoop(size[0], hintFor(head), [&](Value* x, BasicBlock* nextX) {
            body({builder_.CreateNSWAdd(first, x), {builder_.CreateNSWMul(x, width), y, z}}, nextX);
          });
          builder_.CreateBr(nextY);
        });
        builder_.CreateBr(nextZ);
      });
    });
  }

  void takeTurns(ArrayRef<BasicBlock*> heads) {
    DenseMap<const BasicBlock*, uint32_t> places;
    for (const BasicBlock* head : heads) places.try_emplace(head, places.size());
    const auto stateAt = [&](BasicBlock& stop) {
      if (succ_empty(&stop)) return kHasEnded;
      const auto found = operations_.find(&stop);
      const uint32_t ready = places[stop.getSingleSuccessor()] << kPlaceShift;
      return found == operations_.end() ? ready : ready | flagsOf(found->second) | static_cast<uint32_t>(found->second);
    };

    BasicBlock* dispatch = loops_.newBlock();
    BasicBlock* end = loops_.newBlock();
    ReturnInst::Create(kernel_.getContext(), end);
    builder_.SetInsertPoint(kernel_.front().getTerminator());
    callLibrary("__cocl_start_turns", turns_);
    kernel_.front().getTerminator()->setSuccessor(0, dispatch);
    builder_.SetInsertPoint(dispatch);
    Value* place = callLibrary("__cocl_next_turn", {turns_, builder_.getInt32(used_)});
    const auto read = [&](size_t field) {
      return builder_.CreateLoad(builder_.getInt32Ty(), element(field, builder_.getInt32(0)));
    };
    Value* first = read(offsetof(Turns, firstOfWarp));
    Value* firstLane = read(offsetof(Turns, firstLane));
    Value* laneCount = read(offsetof(Turns, laneCount));
    SwitchInst* choice = builder_.CreateSwitch(place, end);

    for (BasicBlock* head : heads) {
      builder_.SetInsertPoint(loops_.newBlock());
      choice->addCase(builder_.getInt32(places[head]), builder_.GetInsertBlock());
      const StringRef hint = heads.size() > kMostVectorPlaces ? StringRef(kPlainLoop) : hintFor(*head);
      loops_.emitLoop(laneCount, hint, [&](Value* step, BasicBlock* nextLane) {
        Value* lane = builder_.CreateNSWAdd(firstLane, step);
        Thread thread{.rank = builder_.CreateNSWAdd(first, lane)};
        Value* state = element(offsetof(Turns, states), thread.rank);
        for (auto [dimension, index] : enumerate(thread.index))
          index = callLibrary("__cocl_index_of_lane", {first, lane, builder_.getInt32(dimension)});
        regions_.emit(*head, builder_, thread, *choice, [&](BasicBlock& stop) {
          builder_.CreateStore(builder_.getInt32(stateAt(stop)), state);
          builder_.CreateBr(nextLane);
        });
      });
      builder_.CreateBr(dispatch);
    }
  }

  Value* element(size_t field, Value* rank) {
    return builder_.CreateInBoundsGEP(builder_.getInt32Ty(),
                                      builder_.CreateInBoundsPtrAdd(turns_, builder_.getInt64(field)), rank);
  }

  Value* blockSize(uint32_t dimension) { return callForDimension(builder_, Builtin::LocalSize, dimension); }

  Value* callLibrary(StringRef name, ArrayRef<Value*> arguments) {
    return builder_.CreateCall(library_.import(*kernel_.getParent(), name), arguments);
  }

  Function& kernel_;
  const DeviceLibrary& library_;
  IRBuilder<> builder_;
  const Unit unit_;
  const bool together_;
  CommonValues common_;
  BasicBlock& start_;
  ThreadRegions regions_;
  RegionLoops loops_;
  AllocaInst* turns_;
  uint32_t used_ = 0;
  DenseMap<const BasicBlock*, SyncOperation> operations_;  // by the stop
};

void inlineThreadDependentCalls(Function& kernel) {
  const auto perThread = functionsReaching(*kernel.getParent(), readsThreadIndex);
  inlineFunctions(*kernel.getParent(), [&](Function& function) { return perThread.contains(&function); });
  EliminateUnreachableBlocks(kernel);
}

}  // namespace

const char* loopOverThreads(Function& kernel, const PassContext& context) {
  inlineThreadDependentCalls(kernel);
  LoopedForm(kernel, context, Unit::Thread, findDivergence(kernel, Level::Block)).build();
  return nullptr;
}

const char* loopOverWarps(Function& kernel, const PassContext& context) {
  inlineThreadDependentCalls(kernel);
  if (const char* obstacle = loopOverLanes(kernel, context.library)) return obstacle;
  const Divergence divergence = findDivergence(kernel, Level::Block);
  if (!divergence.areReachedTogether(collectSyncCalls(kernel))) return "its warps may reach a barrier apart";
  LoopedForm(kernel, context, Unit::Warp, divergence).build();
  return nullptr;
}

}  // namespace cocl
