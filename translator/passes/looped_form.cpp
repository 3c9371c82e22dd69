// The form of a kernel that waits, for a CPU. Its driver would make loops over the work-items between barriers, but
// PoCL takes minutes for a few dozen of them. Here the loops are made at once, and the driver sees a kernel without
// barriers in which one work-item is a whole block. The idea is MCUDA's (Stratton, Stone and Hwu, LCPC 2008).
//
// If the block reaches each wait together, the branches that lead to waits stay outside the loops:
//
//   while (c) { a; sync; b; }   =>   while (c) { for (thread) a; for (thread) b; }
//
// Otherwise each thread has a place, and the warps take turns; see library/system/turns.cu:
//
//   a; if (c) { sync; b; }      =>   for (;;) switch (next_turn()) {
//                                      0: for (lane at 0) { a; state = c ? waits before 1 : ended; } break
//                                      1: for (lane at 1) { b; state = ended; } break
//                                      default: return }
#include "translator/passes/looped_form.h"

#include <llvm/Analysis/IteratedDominanceFrontier.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "translator/analysis/block_order.h"
#include "translator/analysis/uniformity.h"
#include "translator/library/turns.h"
#include "translator/passes/thread_regions.h"
#include "translator/support/conventions.h"
#include "translator/support/inlining.h"
#include "translator/support/ir_editing.h"
#include "translator/support/sync_calls.h"

namespace cocl {
namespace {

bool hasResult(SyncOperation operation) {
  using enum SyncOperation;
  return !is_contained({Barrier, Yield, WarpSync}, operation);
}

uint32_t flagsOf(SyncOperation operation) {
  if (operation == SyncOperation::Barrier || operation == SyncOperation::BarrierCount) return kIsAtBarrier;
  return operation == SyncOperation::Yield ? kHasYielded : 0;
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
  LoopedForm(Function& kernel, const DeviceLibrary& library)
      : kernel_(kernel),
        library_(library),
        builder_(kernel.getContext()),
        start_(*splitOffAllocations(kernel)),
        divergence_(findDivergence(kernel, Level::Block)),
        together_(divergence_.areReachedTogether(collectSyncCalls(kernel))),
        common_(findCommonValues()),
        regions_(kernel, start_),
        turns_(createEntryAlloca(kernel, byteArrayType(kernel.getContext(), sizeof(Turns)), Align(alignof(Turns)))) {}

  void build() {
    if (!together_) convergeAtLatches(kernel_);
    const SmallVector<CallInst*> waits = collectSyncCalls(kernel_);
    used_ = operationsUsedBy(waits);
    heads_.insert(&start_);
    for (CallInst* wait : waits) stopAt(*wait);
    for (ReturnInst* exit : collect<ReturnInst>(kernel_)) stops_[exit->getParent()->splitBasicBlock(exit)];
    together_ ? stopAtOuterBranches() : stopAtMerges();

    const DominatorTree dominators(kernel_);
    std::vector<BasicBlock*> heads = structuredOrder(kernel_, LoopInfo(dominators));
    erase_if(heads, [&](BasicBlock* block) { return !heads_.contains(block); });
    regions_.cut(to_vector(make_first_range(stops_)), heads, common_);
    together_ ? loopOverBlock(heads) : takeTurns(heads);
    regions_.finish(variables_);
    makeSharedAtomicsPlain(kernel_);
  }

 private:
  [[nodiscard]] CommonValues findCommonValues() const {
    CommonValues common;
    for (const Instruction& value : instructions(kernel_)) {
      if (together_ && !divergence_.instructions.contains(&value) && !divergence_.blocks.contains(value.getParent()))
        common.insert(&value);
    }
    return common;
  }

  // Puts a stop before the instruction.
  BasicBlock* stopBefore(Instruction& next, std::optional<SyncOperation> operation) {
    BasicBlock* stop = next.getParent()->splitBasicBlock(&next);
    stops_[stop] = operation;
    heads_.insert(stop->splitBasicBlock(&next));
    return stop;
  }

  void stopAt(CallInst& wait) {
    const SyncOperation operation = syncOperationOf(wait).value_or(SyncOperation::Barrier);
    const bool isAnswered = hasResult(operation) && !wait.use_empty();
    const auto publish = [&](size_t field, unsigned argument) {
      builder_.CreateStore(wait.getArgOperand(argument), element(field, ThreadRegions::ownRank(builder_)));
    };
    builder_.SetInsertPoint(&wait);
    if (operation > SyncOperation::Converge && (!together_ || operation > SyncOperation::Shuffle))
      publish(offsetof(Turns, masks), 1);
    if (hasResult(operation) && operation != SyncOperation::Converge) publish(offsetof(Turns, values), 2);
    if (operation == SyncOperation::Shuffle) publish(offsetof(Turns, operands), 3);

    builder_.SetInsertPoint(stopBefore(wait, operation)->getTerminator());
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

  // The branches on which a wait depends are the same for all threads, and become stops.
  void stopAtOuterBranches() {
    PostDominatorTree postDominators(kernel_);
    const SmallPtrSet<BasicBlock*, 16> waiting(from_range, make_first_range(stops_));
    ReverseIDFCalculator frontier(postDominators);
    frontier.setDefiningBlocks(waiting);
    SmallVector<BasicBlock*> found;
    frontier.calculate(found);
    const SmallPtrSet<BasicBlock*, 16> outer(from_range, found);
    for (BasicBlock* block : to_vector(make_pointer_range(kernel_))) {
      Instruction* branch = block->getTerminator();
      if (!outer.contains(block) || branch->getNumSuccessors() < 2) continue;
      Use& condition = branch->getOperandUse(0);
      AllocaInst* choice = newVariable(condition->getType());
      IRBuilder<>(branch).CreateStore(condition, choice);
      BasicBlock* stop = block->splitBasicBlock(branch);
      condition = IRBuilder<>(branch).CreateLoad(condition->getType(), choice);
      branch->setMetadata(LLVMContext::MD_loop, nullptr);
      stops_[stop];
      for (BasicBlock* target : SmallSetVector<BasicBlock*, 4>(from_range, successors(stop)))
        heads_.insert(SplitBlockPredecessors(target, {stop}, ""));
    }
  }

  // Code that several regions lead to gets a place of its own, where the lanes come together. Else each would copy it.
  void stopAtMerges() {
    const DominatorTree dominators(kernel_);
    const LoopInfo loops(dominators);
    DenseMap<const BasicBlock*, const BasicBlock*> headOf;
    SmallVector<BasicBlock*> merges;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel_)) {
      SmallPtrSet<const BasicBlock*, 4> heads;
      for (const BasicBlock* from : predecessors(block)) heads.insert(headOf.lookup(from));
      heads.erase(nullptr);
      const bool repeatsWait = loops.isLoopHeader(block) && any_of(loops.getLoopFor(block)->blocks(),
                                                                   [&](auto* inner) { return stops_.contains(inner); });
      const BasicBlock* next = block->getSingleSuccessor();
      const bool onlyEnds = next && succ_empty(next) && &*block->getFirstNonPHIIt() == block->getTerminator();
      const bool merging = (heads.size() > 1 || repeatsWait) && !onlyEnds;
      if (merging) merges.push_back(block);
      headOf[block] = merging || heads.empty() || heads_.contains(block) ? block : *heads.begin();
    }
    for (BasicBlock* block : merges) stopBefore(*block->getFirstInsertionPt(), std::nullopt);
  }

  // Emits a loop that runs at least once. `body` ends each of its ways with a jump to the block that it is given.
  void emitLoop(Value* count, bool isIndependent, function_ref<void(Value*, BasicBlock*)> body) {
    BasicBlock* before = builder_.GetInsertBlock();
    BasicBlock* header = newBlock();
    BasicBlock* latch = newBlock();
    BasicBlock* after = newBlock();
    builder_.CreateBr(header);
    builder_.SetInsertPoint(header);
    PHINode* index = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    body(index, latch);
    builder_.SetInsertPoint(latch);
    Value* next = builder_.CreateAdd(index, builder_.getInt32(1), "", true, true);
    Instruction* repeat = builder_.CreateCondBr(builder_.CreateICmpSLT(next, count), header, after);
    index->addIncoming(builder_.getInt32(0), before);
    index->addIncoming(next, latch);
    if (isIndependent) markLoop(*repeat, kIndependentIterations);
    builder_.SetInsertPoint(after);
  }

  void loopOverBlock(ArrayRef<BasicBlock*> heads) {
    for (BasicBlock* head : heads) {
      BasicBlock* before = newBlock();
      head->getUniquePredecessor()->getTerminator()->replaceSuccessorWith(head, before);
      builder_.SetInsertPoint(before);
      const std::array size{blockSize(0), blockSize(1), blockSize(2)};
      AllocaInst* way = newVariable(builder_.getInt32Ty());
      SmallVector<BasicBlock*> stops;
      emitLoop(size[2], false, [&](Value* z, BasicBlock* nextZ) {
        emitLoop(size[1], false, [&](Value* y, BasicBlock* nextY) {
          Value* first = builder_.CreateNSWMul(builder_.CreateNSWAdd(builder_.CreateNSWMul(z, size[1]), y), size[0]);
          emitLoop(size[0], regions_.suitsVectors(*head), [&](Value* x, BasicBlock* nextX) {
            const Thread thread{builder_.CreateNSWAdd(first, x), {x, y, z}};
            regions_.emit(*head, builder_, thread, *before->getTerminator(), [&](BasicBlock& stop) {
              builder_.CreateStore(builder_.getInt32(stops.size()), way);
              builder_.CreateBr(nextX);
              stops.push_back(&stop);
            });
          });
          builder_.CreateBr(nextY);
        });
        builder_.CreateBr(nextZ);
      });
      // There is one way on, unless the kernel has a loop that never ends.
      if (stops.empty()) {
        builder_.CreateRetVoid();
        continue;
      }
      SwitchInst* onward = builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), way), stops.front());
      for (const auto [index, stop] : drop_begin(enumerate(stops))) onward->addCase(builder_.getInt32(index), stop);
    }
  }

  void takeTurns(ArrayRef<BasicBlock*> heads) {
    DenseMap<const BasicBlock*, uint32_t> places;
    for (const BasicBlock* head : heads) places.try_emplace(head, places.size());
    const auto stateAt = [&](BasicBlock& stop) {
      if (succ_empty(&stop)) return kHasEnded;
      const std::optional<SyncOperation> operation = stops_[&stop];
      const uint32_t ready = places[stop.getSingleSuccessor()] << kPlaceShift;
      return operation ? ready | flagsOf(*operation) | static_cast<uint32_t>(*operation) : ready;
    };

    BasicBlock* dispatch = newBlock();
    BasicBlock* end = newBlock();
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
      builder_.SetInsertPoint(newBlock());
      choice->addCase(builder_.getInt32(places[head]), builder_.GetInsertBlock());
      emitLoop(laneCount, regions_.suitsVectors(*head), [&](Value* step, BasicBlock* nextLane) {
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

  Value* blockSize(uint32_t dimension) {
    return callOpenCl(builder_, builder_.getInt32Ty(), "get_local_size($0)", builder_.getInt32(dimension));
  }

  BasicBlock* newBlock() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }
  AllocaInst* newVariable(Type* type) { return variables_.emplace_back(createEntryAlloca(kernel_, type)); }

  Value* callLibrary(StringRef name, ArrayRef<Value*> arguments) {
    return builder_.CreateCall(library_.import(*kernel_.getParent(), name), arguments);
  }

  Function& kernel_;
  const DeviceLibrary& library_;
  IRBuilder<> builder_;
  BasicBlock& start_;
  const Divergence divergence_;
  const bool together_;
  CommonValues common_;
  ThreadRegions regions_;
  AllocaInst* turns_;
  uint32_t used_ = 0;
  MapVector<BasicBlock*, std::optional<SyncOperation>> stops_;
  SmallPtrSet<BasicBlock*, 16> heads_;
  SmallVector<AllocaInst*> variables_;
};

}  // namespace

void loopOverThreads(Function& kernel, const DeviceLibrary& library) {
  const auto perThread = functionsReaching(*kernel.getParent(), readsThreadIndex);
  inlineFunctions(*kernel.getParent(), [&](Function& function) { return perThread.contains(&function); });
  EliminateUnreachableBlocks(kernel);
  LoopedForm(kernel, library).build();
}

}  // namespace cocl
