// A block need not be a work-group. This pass runs it on a row of fewer work-items, each of which takes several
// threads:
//
//   - a sub-group of 8 or 16 runs a warp, and its item i has lanes i, i + width and so on;
//   - a group that may have only n items runs a larger block, and its item i has threads i, i + n and so on.
//
// Its sync points have a form by now, so all threads that share a work-item reach each barrier together. The code
// between two barriers is repeated for each of them, and their values stay in registers:
//
//   while (c) { a; barrier; b; }   =>   while (c) { a0; a1; barrier; b0; b1; }
//
// For a warp on a narrow sub-group, the code is also cut at the library's functions across lanes; see
// library/sync/sub_group.h. A kernel on wider sub-groups becomes a row too, since OpenCL does not say how they lie in a
// work-group of several dimensions.
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"
#include "translator/sync/block_shape.h"
#include "translator/sync/forms/region_loops.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

Value* ownItem(IRBuilderBase& builder) { return callForDimension(builder, Builtin::LocalId, 0); }

// Afterwards the first index of a thread is its rank.
void arrangeInRow(Function& kernel, const image::Size& block) {
  assumeBlock(kernel, block);
  replaceQueries(*kernel.getParent(), Builtin::LocalId, [&](IRBuilderBase& builder, uint32_t dimension) {
    Value* index = ownItem(builder);
    uint32_t left = threadsIn(block);
    for (const uint32_t lower : seq(dimension)) {
      index = builder.CreateUDiv(index, builder.getInt32(block[lower]));
      left /= block[lower];
    }
    return left == block[dimension] ? index : builder.CreateURem(index, builder.getInt32(block[dimension]));
  });
  assumeBlock(kernel, {threadsIn(block), 1, 1});
}

// The threads are dealt out in spans of `copies` * `stride`. Each span goes to `stride` consecutive work-items.
struct Folding {
  uint32_t threads;
  uint32_t copies;
  uint32_t stride;

  [[nodiscard]] uint32_t span() const { return copies * stride; }
  [[nodiscard]] uint32_t items() const { return (threads / span() * stride) + std::min(stride, threads % span()); }
};

class Folder {
 public:
  Folder(Function& kernel, const Folding& folding, Level sharedLevel)
      : kernel_(kernel),
        folding_(folding),
        builder_(kernel.getContext()),
        cuts_(findCuts()),
        uniform_(uniformValuesOf(kernel, findDivergence(kernel, sharedLevel))),
        start_(*splitOffAllocations(kernel)),
        recordTypes_(map_to_vector(cuts_, recordTypeOf)),
        regions_(kernel, start_, LoopIndex::Copy, cuts_.empty() ? 1 : folding.copies),
        loops_(kernel, start_, builder_, regions_) {}

  void build() {
    for (const auto [call, recordType] : zip(cuts_, recordTypes_)) cutAt(*call, recordType);
    loops_.addExitsAtReturns();
    if (!cuts_.empty()) {
      loops_.addExitsAtOuterJoins();
      loops_.addExitsAtOuterBranches();
    }
    const std::vector<BasicBlock*> entries = loops_.entries();
    regions_.cut(loops_.exits(), entries, uniform_);
    for (BasicBlock* entry : entries)
      loops_.emitConvergentRegion(*entry, [&](RegionLoops::Body body) { repeat(body); });
    loops_.finish();
    assumeBlock(kernel_, {folding_.items(), 1, 1});
  }

 private:
  [[nodiscard]] SmallVector<CallInst*> findCuts() const {
    return filter_to_vector(collect<CallInst>(kernel_), [](const CallInst* call) {
      return builtinOf(*call) == Builtin::Barrier ||
             (call->getCalledFunction() && actsAcrossLanes(*call->getCalledFunction()));
    });
  }

  // Null for a barrier or a fence.
  static Type* recordTypeOf(const CallInst* call) {
    return call->arg_empty() ? nullptr : cast<AllocaInst>(call->getArgOperand(0))->getAllocatedType();
  }

  // The call is made once, between two regions. A function across lanes gets the variables of all the item's lanes.
  void cutAt(CallInst& call, Type* recordType) {
    if (recordType) {
      AllocaInst* records = regions_.createWarpLocalArray(recordType);
      const auto copy = [&](bool toArray) {
        Value* own = call.getArgOperand(0);
        Value* inArray = builder_.CreateInBoundsGEP(recordType, records, ThreadRegions::ownRank(builder_));
        builder_.CreateMemCpy(toArray ? inArray : own, Align(sizeof(uint32_t)), toArray ? own : inArray,
                              Align(sizeof(uint32_t)), bytesOf(*kernel_.getParent(), recordType));
      };
      builder_.SetInsertPoint(&call);
      copy(true);
      builder_.SetInsertPoint(call.getNextNode());
      copy(false);
      call.setArgOperand(0, records);
    }
    call.moveBefore(loops_.addExitBefore(call)->begin());
  }

  void repeat(RegionLoops::Body body) {
    // Without barriers the threads need nothing of their own, and a loop keeps the code small.
    if (cuts_.empty()) {
      loops_.emitLoop(builder_.getInt32(folding_.copies), {},
                      [&](Value* copy, BasicBlock* next) { emitCopy(body, copy, builder_.getInt32(0), next); });
      return;
    }
    for (const uint32_t copy : seq(folding_.copies)) {
      BasicBlock* next = loops_.newBlock();
      emitCopy(body, builder_.getInt32(copy), builder_.getInt32(copy), next);
      builder_.SetInsertPoint(next);
    }
  }

  void emitCopy(RegionLoops::Body body, Value* copy, Value* slot, BasicBlock* next) {
    Value* item = ownItem(builder_);
    Value* stride = builder_.getInt32(folding_.stride);
    if (folding_.threads > folding_.span()) {
      Value* spanStart = builder_.CreateMul(builder_.CreateUDiv(item, stride), builder_.getInt32(folding_.span()));
      item = builder_.CreateNUWAdd(spanStart, builder_.CreateURem(item, stride));
    }
    Value* rank = builder_.CreateNUWAdd(item, builder_.CreateMul(copy, stride));
    const auto* known = dyn_cast<ConstantInt>(copy);
    const uint32_t inLastSpan = ((folding_.threads - 1) % folding_.span()) + 1;
    if (inLastSpan < folding_.span() &&
        (!known || (known->getZExtValue() + 1) * std::min(folding_.stride, inLastSpan) > inLastSpan)) {
      BasicBlock* exists = loops_.newBlock();
      builder_.CreateCondBr(builder_.CreateICmpULT(rank, builder_.getInt32(folding_.threads)), exists, next);
      builder_.SetInsertPoint(exists);
    }
    body({slot, {rank, builder_.getInt32(0), builder_.getInt32(0)}}, next);
  }

  Function& kernel_;
  const Folding folding_;
  IRBuilder<> builder_;
  const SmallVector<CallInst*> cuts_;
  const UniformValues uniform_;
  BasicBlock& start_;
  const SmallVector<Type*> recordTypes_;
  ThreadRegions regions_;
  RegionLoops loops_;
};

// Returns the number of work-items.
uint32_t fold(Function& kernel, const Folding& folding, Level sharedLevel) {
  inlineThreadDependentCalls(kernel);
  simplify(*kernel.getParent());
  Folder(kernel, folding, sharedLevel).build();
  return folding.items();
}

}  // namespace

void foldBlock(Module& module, PassContext& context) {
  Function& kernel = kernelOf(module);
  const image::LaunchFacts& facts = context.facts;
  const uint32_t width = kernel.hasFnAttribute(kOnSubGroups) ? context.target.subGroupWidth : 0;
  const bool foldsWarps = width != 0 && width < kLanes;
  const auto inlineAcrossLanes = [&] {
    inlineFunctions(module, actsAcrossLanes);
    selectTarget(module, context);
    simplify(module);
  };
  if (width >= kLanes) inlineAcrossLanes();
  uint32_t items = threadsIn(facts.block);
  const auto isTooLarge = [&] { return facts.groupLimit != 0 && items > facts.groupLimit; };
  if (!facts.knowsBlock() || kernel.hasFnAttribute(kThreadBytes) ||
      (width == 0 && !isTooLarge() && !kernel.hasFnAttribute(kRequestsSubGroups)))
    return;

  arrangeInRow(kernel, facts.block);
  if (foldsWarps) {
    items = fold(kernel, {.threads = items, .copies = kLanes / width, .stride = width}, Level::Warp);
    inlineAcrossLanes();
  }
  if (isTooLarge()) {
    // Sub-groups stay whole, and so do warps if there is room.
    const uint32_t granule = width != 0 ? width : std::min(kLanes, facts.groupLimit);
    const uint32_t copies = divideCeil(items, alignDown(facts.groupLimit, granule));
    const auto stride = static_cast<uint32_t>(alignTo(divideCeil(items, copies), granule));
    items = fold(kernel, {.threads = items, .copies = copies, .stride = stride}, Level::Block);
  }
  simplify(module);
  kernel.addFnAttr(kGroupItems, utostr(items));
}

}  // namespace cocl
