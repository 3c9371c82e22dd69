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
// Between scheduler steps a thread's whole state is in variables. So a kernel that must wait for other blocks or for
// its children saves them in global memory, where its arrays then live too, and ends. Its next launch restores them.
#include "translator/sync/forms/resumable_form.h"

#include "translator/analysis/block_order.h"
#include "translator/ir/conventions.h"
#include "translator/ir/inlining.h"
#include "translator/ir/ir_editing.h"
#include "translator/sync/saved_values.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

SmallVector<CallInst*> syncPointsInStructuredOrder(Function& kernel) {
  const DominatorTree dominators(kernel);
  SmallVector<CallInst*> syncPoints;
  for (BasicBlock* block : structuredOrder(kernel, LoopInfo(dominators))) {
    for (Instruction& instruction : *block) {
      if (syncOperationOf(instruction)) syncPoints.push_back(cast<CallInst>(&instruction));
    }
  }
  return syncPoints;
}

class ResumableForm {
 public:
  ResumableForm(Function& kernel, const DeviceLibrary& library)
      : kernel_(kernel), library_(library), builder_(kernel.getContext()) {}

  void build() {
    convergeAtLatches(kernel_);
    const SmallVector<CallInst*> syncPoints = syncPointsInStructuredOrder(kernel_);
    const SmallVector<ReturnInst*> exits = collect<ReturnInst>(kernel_);
    const uint32_t operations = operationsUsedBy(syncPoints);
    const bool suspends = (operations & bitOf(SyncOperation::Suspend)) != 0;
    for (Argument& argument : kernel_.args()) {
      if (suspends && argument.hasByValAttr()) copyOnEntry(argument);  // its address differs in the next launch
    }
    const SmallVector<AllocaInst*> arrays = collect<AllocaInst>(kernel_);
    BasicBlock* start = splitOffAllocations(kernel_);
    for (AllocaInst*& argument : request_) argument = newVariable(0);
    result_ = newVariable(0);
    const SmallVector<BasicBlock*> resumes =
        map_to_vector(syncPoints, [&](CallInst* syncPoint) { return splitAt(*syncPoint); });
    saved_ = saveLiveValues(kernel_, resumes);
    for (const unsigned owner : saved_.slotOwners)
      slots_.push_back(createEntryAlloca(kernel_, saved_.values[owner].variable->getAllocatedType()));
    append_range(variables_, slots_);
    createLoop(*start, operations);
    for (BasicBlock* resume : resumes) suspendBefore(*resume);
    for (ReturnInst* exit : exits) {
      builder_.SetInsertPoint(truncateBlockAt(*exit));
      builder_.CreateStore(builder_.getInt32(static_cast<uint32_t>(SyncOperation::Exited)), request_.front());
      builder_.CreateBr(schedule_);
    }
    for (BasicBlock& block : kernel_) block.getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    if (suspends) keepAcrossLaunches(arrays);
    for (const SavedValue& value : saved_.values) variables_.push_back(value.variable);
    promoteAllocas(kernel_, variables_);
    for (CallInst* call : libraryCalls_) inlineCall(*call);
  }

 private:
  void createLoop(BasicBlock& start, uint32_t operations) {
    BasicBlock* dispatch = newBlock();
    schedule_ = newBlock();
    end_ = newBlock();

    resumePoint_ = newVariable(0);
    step_ = newVariable(1);
    ready_ = newVariable(kReady);
    callLibrary("__cocl_start_scheduler", {});
    kernel_.front().getTerminator()->setSuccessor(0, dispatch);

    builder_.SetInsertPoint(dispatch);
    Value* ran = builder_.CreateIsNotNull(read(ready_));
    dispatch_ = builder_.CreateSwitch(builder_.CreateSelect(ran, read(resumePoint_), builder_.getInt32(-1)), schedule_);
    dispatch_->addCase(builder_.getInt32(0), &start);

    builder_.SetInsertPoint(schedule_);
    SmallVector<Value*> arguments = map_to_vector(request_, [&](AllocaInst* argument) { return read(argument); });
    arguments.append({read(resumePoint_), read(step_), ran, builder_.getInt32(operations)});
    Value* outcome = callLibrary("__cocl_schedule", arguments);
    Value* flags = builder_.CreateTrunc(builder_.CreateLShr(outcome, 32), builder_.getInt32Ty());
    builder_.CreateStore(builder_.CreateTrunc(outcome, builder_.getInt32Ty()), result_);
    builder_.CreateStore(builder_.CreateAnd(flags, kReady), ready_);
    builder_.CreateStore(builder_.CreateAdd(read(step_), builder_.getInt32(1)), step_);
    builder_.CreateCondBr(builder_.CreateIsNotNull(builder_.CreateAnd(flags, kFinished)), end_, dispatch);
    builder_.SetInsertPoint(end_);
    builder_.CreateRetVoid();
  }

  // Turns the sync point into a request to the scheduler, and returns the block in which the thread resumes.
  BasicBlock* splitAt(CallInst& syncPoint) {
    BasicBlock* resume = syncPoint.getParent()->splitBasicBlock(syncPoint.getNextNode());
    builder_.SetInsertPoint(&syncPoint);
    for (const auto [argument, variable] : zip(syncPoint.args(), request_)) builder_.CreateStore(argument, variable);
    builder_.SetInsertPoint(resume, resume->begin());
    replace(syncPoint, read(result_));
    return resume;
  }

  void suspendBefore(BasicBlock& resume) {
    ConstantInt* number = builder_.getInt32(dispatch_->getNumCases());
    Instruction* jump = resume.getSinglePredecessor()->getTerminator();
    jump->setSuccessor(0, schedule_);
    dispatch_->addCase(number, &resume);
    builder_.SetInsertPoint(jump);
    builder_.CreateStore(number, resumePoint_);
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
    uint64_t bytes = 0;
    for (const AllocaInst* object : concat<AllocaInst* const>(arrays, variables_)) {
      offsets[object] = alignTo(bytes, object->getAlign());
      bytes = offsets[object] + bytesOf(*object);
    }
    Align alignment(kWidestAccess);
    for (const AllocaInst* array : arrays) alignment = std::max(alignment, array->getAlign());
    bytes = alignTo(bytes, alignment);
    requestSize(kernel_, kGridState, 0, bytes);

    builder_.SetInsertPoint(kernel_.front().getTerminator());
    Value* frame = callLibrary("__cocl_thread_frame", builder_.getInt64(bytes));
    const auto inFrame = [&](const AllocaInst* object) {
      return builder_.CreateInBoundsPtrAdd(frame, builder_.getInt64(offsets[object]));
    };
    for (AllocaInst* array : arrays) replace(*array, inFrame(array));

    builder_.SetInsertPoint(
        SplitBlockAndInsertIfThen(callLibrary("__cocl_was_relaunched", {}), builder_.GetInsertPoint(), false));
    for (AllocaInst* variable : variables_) {
      builder_.CreateStore(builder_.CreateLoad(variable->getAllocatedType(), inFrame(variable)), variable);
    }
    Value* wasSuspended =
        builder_.CreateICmpEQ(read(request_.front()), builder_.getInt32(static_cast<uint32_t>(SyncOperation::Suspend)));
    builder_.CreateStore(builder_.CreateSelect(wasSuspended, builder_.getInt32(kReady), builder_.getInt32(0)), ready_);
    builder_.CreateStore(builder_.getInt32(1), step_);

    builder_.SetInsertPoint(end_->getTerminator());
    for (AllocaInst* variable : variables_) {
      builder_.CreateStore(builder_.CreateLoad(variable->getAllocatedType(), variable), inFrame(variable));
    }
    callLibrary("__cocl_note_end", read(request_.front()));
  }

  BasicBlock* newBlock() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }
  Value* read(AllocaInst* variable) { return builder_.CreateLoad(builder_.getInt32Ty(), variable); }

  AllocaInst* newVariable(uint32_t initial) {
    builder_.SetInsertPoint(kernel_.front().getTerminator());
    builder_.CreateStore(builder_.getInt32(initial),
                         variables_.emplace_back(createEntryAlloca(kernel_, builder_.getInt32Ty())));
    return variables_.back();
  }

  Value* callLibrary(StringRef name, ArrayRef<Value*> arguments) {
    return libraryCalls_.emplace_back(builder_.CreateCall(library_.import(*kernel_.getParent(), name), arguments));
  }

  Function& kernel_;
  const DeviceLibrary& library_;
  IRBuilder<> builder_;
  SmallVector<AllocaInst*> variables_;
  SavedValues saved_;
  SmallVector<AllocaInst*> slots_;
  SmallVector<CallInst*> libraryCalls_;
  std::array<AllocaInst*, 4> request_{};  // the arguments of __cocl_sync
  AllocaInst* resumePoint_ = nullptr;
  AllocaInst* result_ = nullptr;
  AllocaInst* step_ = nullptr;
  AllocaInst* ready_ = nullptr;
  SwitchInst* dispatch_ = nullptr;
  BasicBlock* schedule_ = nullptr;
  BasicBlock* end_ = nullptr;
};

}  // namespace

const char* makeResumable(Function& kernel, const PassContext& context) {
  ResumableForm(kernel, context.library).build();
  return nullptr;
}

}  // namespace cocl
