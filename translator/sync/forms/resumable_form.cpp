// The resumable form, which is right for any kernel. A thread runs to its next sync point and records a request there.
// Then all threads, finished ones too, take one step of the scheduler, whose barriers are the only ones left:
//
//   a; x = sync(op); b; return   =>   loop:  switch (ready ? resumePoint : none) {
//                                              0: a; request = op; resumePoint = 1; break
//                                              1: x = result; b; request = Exited; break }
//                                            ready, result, finished = schedule(request, resumePoint)
//                                            if (!finished) goto loop
//
// Resume points are numbered in structured order, so the lanes with the lowest number are furthest behind, and the
// others wait for them.
//
// The form can also be given to a closed region alone. On sub-groups, the scheduler is two loops: an inner one in which
// a warp takes steps of its own, and an outer one with the barriers.
//
// Between scheduler steps a thread's whole state is in variables. So a kernel that must wait for other blocks or for
// its children saves them in global memory, where its arrays then live too, and ends. Its next launch restores them.
#include "translator/sync/forms/resumable_form.h"

#include "translator/ir/conventions.h"
#include "translator/ir/inlining.h"
#include "translator/ir/ir_editing.h"
#include "translator/sync/saved_values.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

constexpr size_t kOperation = offsetof(ScheduledThread, operation);
constexpr size_t kResumePoint = offsetof(ScheduledThread, resumePoint);
constexpr size_t kIsReady = offsetof(ScheduledThread, isReady);

class ResumableForm {
 public:
  ResumableForm(ClosedRegion region, const DeviceLibrary& library)
      : kernel_(*region.fork->getParent()),
        region_(std::move(region)),
        library_(library),
        builder_(kernel_.getContext()) {}

  void build(bool onSubGroups) {
    region_.separateEnds();
    region_.blocks.insert_range(
        convergeAtLatches(kernel_, [&](BasicBlock* header) { return region_.blocks.contains(header); }));
    SmallVector<CallInst*> syncPoints = region_.syncPoints();
    if (region_.join) {
      region_.blocks.insert(region_.join);
      syncPoints.push_back(insertSyncBefore(*region_.join->getFirstInsertionPt(), SyncOperation::Left));
    }
    used_ = operationsUsedBy(syncPoints);
    onSubGroups_ = onSubGroups && (used_ & kWarpOperations) != 0;
    const bool suspends = isAmong(SyncOperation::Suspend, used_);
    for (Argument& argument : kernel_.args()) {
      if (suspends && argument.hasByValAttr()) copyOnEntry(argument);  // its address differs in the next launch
    }
    const SmallVector<AllocaInst*> arrays = collect<AllocaInst>(kernel_);
    thread_ = createEntryAlloca(kernel_, byteArrayType(kernel_.getContext(), sizeof(ScheduledThread)),
                                Align(alignof(ScheduledThread)));
    BasicBlock* start = region_.fork->splitBasicBlock(region_.fork->getTerminator());
    region_.blocks.insert(start);
    const SmallVector<BasicBlock*> resumes =
        map_to_vector(syncPoints, [&](CallInst* syncPoint) { return splitAt(*syncPoint); });
    BasicBlock* after = region_.join ? resumes.back() : nullptr;
    region_.blocks.insert_range(drop_end(resumes, after ? 1 : 0));
    createSlots(resumes);
    createLoop(*start, after);
    for (BasicBlock* resume : resumes) suspendBefore(*resume, resume != after);
    for (BasicBlock* block : region_.blocks) {
      block->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
      if (!isa<ReturnInst>(block->getTerminator())) continue;
      builder_.SetInsertPoint(truncateBlockAt(*block->getTerminator()));
      write(kOperation, static_cast<uint32_t>(SyncOperation::Exited));
      builder_.CreateBr(schedule_);
    }
    if (suspends) keepAcrossLaunches(arrays);
    SmallVector<AllocaInst*> variables(slots_);
    for (const SavedValue& value : saved_.values) variables.push_back(value.variable);
    promoteAllocas(kernel_, variables);
    for (CallInst* call : libraryCalls_) inlineCall(*call);
  }

 private:
  void createSlots(ArrayRef<BasicBlock*> resumes) {
    saved_ = saveLiveValuesIn(region_.blocks.getArrayRef(), resumes);
    builder_.SetInsertPoint(region_.fork->getTerminator());
    for (const unsigned owner : saved_.slotOwners) {
      Type* type = saved_.values[owner].variable->getAllocatedType();
      // Otherwise the slot would seem to be live in all of a loop around the region.
      builder_.CreateStore(PoisonValue::get(type), slots_.emplace_back(createEntryAlloca(kernel_, type)));
    }
  }

  // The threads go on at `after` if there is one, and else they end.
  void createLoop(BasicBlock& start, BasicBlock* after) {
    BasicBlock* round = newBlock();
    BasicBlock* dispatch = newBlock();
    schedule_ = newBlock();
    end_ = newBlock();
    ReturnInst::Create(kernel_.getContext(), end_);
    const bool hasBlockSteps = !onSubGroups_ || (used_ & kBlockOperations) != 0;
    Value* used = builder_.getInt32(used_);

    builder_.SetInsertPoint(region_.fork->getTerminator());
    builder_.CreateMemSet(thread_, builder_.getInt8(0), sizeof(ScheduledThread), thread_->getAlign());
    write(kIsReady, 1);
    if (hasBlockSteps) callLibrary("__cocl_start_scheduler", used);
    region_.fork->getTerminator()->setSuccessor(0, round);
    builder_.SetInsertPoint(round);
    // Here the barrier also keeps an optimiser from merging the two loops, which would put the other in a branch.
    if (onSubGroups_ && hasBlockSteps) callBuiltin(builder_, Builtin::Barrier, builder_.getVoidTy(), {});
    builder_.CreateBr(dispatch);

    builder_.SetInsertPoint(dispatch);
    Value* isReady = builder_.CreateIsNotNull(read(kIsReady));
    dispatch_ =
        builder_.CreateSwitch(builder_.CreateSelect(isReady, read(kResumePoint), builder_.getInt32(-1)), schedule_);
    dispatch_->addCase(builder_.getInt32(0), &start);

    builder_.SetInsertPoint(schedule_);
    if (onSubGroups_) continueIf(callLibrary("__cocl_schedule_lanes", {thread_, used}), *dispatch);
    Value* progress = callLibrary(onSubGroups_ ? "__cocl_schedule_warps" : "__cocl_schedule", {thread_, used});
    const auto is = [&](BlockProgress which) {
      return builder_.CreateICmpEQ(progress, builder_.getInt32(static_cast<uint32_t>(which)));
    };
    continueIf(is(BlockProgress::GoesOn), *round);
    if (after) continueIf(is(BlockProgress::Finished), *after);
    builder_.CreateBr(end_);
  }

  void continueIf(Value* condition, BasicBlock& target) {
    BasicBlock* otherwise = newBlock();
    builder_.CreateCondBr(condition, &target, otherwise);
    builder_.SetInsertPoint(otherwise);
  }

  // Turns the sync point into a request to the scheduler, and returns the block in which the thread resumes.
  BasicBlock* splitAt(CallInst& syncPoint) {
    BasicBlock* resume = syncPoint.getParent()->splitBasicBlock(syncPoint.getNextNode());
    stops_[resume] = syncPoint.getParent();
    builder_.SetInsertPoint(&syncPoint);
    for (const auto [index, argument] : enumerate(syncPoint.args()))
      builder_.CreateStore(argument, field(kOperation + (index * sizeof(uint32_t))));
    builder_.SetInsertPoint(resume, resume->begin());
    replace(syncPoint, read(offsetof(ScheduledThread, result)));
    return resume;
  }

  void suspendBefore(BasicBlock& resume, bool isDispatched) {
    Instruction* jump = stops_[&resume]->getTerminator();
    jump->setSuccessor(0, schedule_);
    builder_.SetInsertPoint(jump);
    write(kResumePoint, dispatch_->getNumCases());
    if (isDispatched) dispatch_->addCase(builder_.getInt32(dispatch_->getNumCases()), &resume);
    IRBuilder<> resuming(&resume, resume.begin());
    for (const unsigned index : saved_.liveAt.lookup(&resume)) {
      const SavedValue& value = saved_.values[index];
      AllocaInst* slot = slots_[value.slot.value_or(0)];
      builder_.CreateStore(builder_.CreateLoad(slot->getAllocatedType(), value.variable), slot);
      resuming.CreateStore(resuming.CreateLoad(slot->getAllocatedType(), slot), value.variable);
    }
  }

  void keepAcrossLaunches(ArrayRef<AllocaInst*> arrays) {
    DenseMap<const AllocaInst*, uint64_t> offsets;
    uint64_t bytes = sizeof(ScheduledThread);
    for (const AllocaInst* object : concat<AllocaInst* const>(arrays, slots_)) {
      offsets[object] = alignTo(bytes, object->getAlign());
      bytes = offsets[object] + bytesOf(*object);
    }
    Align alignment(kWidestAccess);
    for (const AllocaInst* array : arrays) alignment = std::max(alignment, array->getAlign());
    bytes = alignTo(bytes, alignment);
    requestSize(kernel_, kGridState, 0, bytes);

    builder_.SetInsertPoint(kernel_.front().getFirstNonPHIOrDbgOrAlloca());
    Value* frame = callLibrary("__cocl_thread_frame", builder_.getInt64(bytes));
    const auto inFrame = [&](const AllocaInst* object) {
      return builder_.CreateInBoundsPtrAdd(frame, builder_.getInt64(offsets[object]));
    };
    const auto addresses = map_to_vector(arrays, inFrame);
    for (const auto [array, address] : zip(arrays, addresses)) replace(*array, address);

    builder_.SetInsertPoint(region_.fork->getTerminator());
    builder_.SetInsertPoint(SplitBlockAndInsertIfThen(callLibrary("__cocl_resume_thread", {thread_, frame}),
                                                      builder_.GetInsertPoint(), false));
    for (AllocaInst* slot : slots_)
      builder_.CreateStore(builder_.CreateLoad(slot->getAllocatedType(), inFrame(slot)), slot);

    builder_.SetInsertPoint(end_->getTerminator());
    for (AllocaInst* slot : slots_)
      builder_.CreateStore(builder_.CreateLoad(slot->getAllocatedType(), slot), inFrame(slot));
    callLibrary("__cocl_keep_thread", {thread_, frame});
  }

  BasicBlock* newBlock() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }
  Value* field(size_t offset) { return builder_.CreateInBoundsPtrAdd(thread_, builder_.getInt64(offset)); }
  Value* read(size_t offset) { return builder_.CreateLoad(builder_.getInt32Ty(), field(offset)); }
  void write(size_t offset, uint32_t value) { builder_.CreateStore(builder_.getInt32(value), field(offset)); }

  Value* callLibrary(StringRef name, ArrayRef<Value*> arguments) {
    return libraryCalls_.emplace_back(builder_.CreateCall(library_.import(*kernel_.getParent(), name), arguments));
  }

  Function& kernel_;
  ClosedRegion region_;
  const DeviceLibrary& library_;
  IRBuilder<> builder_;
  uint32_t used_ = 0;
  bool onSubGroups_ = false;
  AllocaInst* thread_ = nullptr;  // a ScheduledThread
  SavedValues saved_;
  SmallVector<AllocaInst*> slots_;
  DenseMap<const BasicBlock*, BasicBlock*> stops_;  // the block that ends before each resume point
  SmallVector<CallInst*> libraryCalls_;
  SwitchInst* dispatch_ = nullptr;
  BasicBlock* schedule_ = nullptr;
  BasicBlock* end_ = nullptr;
};

}  // namespace

void schedule(ClosedRegion region, const DeviceLibrary& library, bool onSubGroups) {
  Function& kernel = *region.fork->getParent();
  const bool usesWarps = (operationsUsedBy(region.syncPoints()) & kWarpOperations) != 0;
  requestScratch(kernel, usesWarps && !onSubGroups ? kSchedulerBytesPerThread : 0);
  ResumableForm(std::move(region), library).build(onSubGroups);
}

Attempt makeResumable(Function& kernel, const PassContext& context) {
  schedule(wholeKernel(kernel), context.library, false);
  return {};
}

}  // namespace cocl
