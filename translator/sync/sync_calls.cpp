#include "translator/sync/sync_calls.h"

#include <llvm/Analysis/ValueTracking.h>
#include "translator/ir/conventions.h"
#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"

namespace cocl {

std::optional<SyncOperation> syncOperationOf(const Value& value) {
  if (!isCallTo(value, kSyncPrimitive)) return std::nullopt;
  const auto* operation = dyn_cast<ConstantInt>(cast<CallInst>(value).getArgOperand(0));
  if (!operation) internalError("the operation is not a constant", &value);
  return static_cast<SyncOperation>(operation->getZExtValue());
}

bool isSyncAmong(const Value& value, uint32_t operations) {
  const std::optional<SyncOperation> operation = syncOperationOf(value);
  return operation && isAmong(*operation, operations);
}

CallInst* callSync(IRBuilderBase& builder, SyncOperation operation, uint32_t mask, Value* value) {
  Type* word = builder.getInt32Ty();
  FunctionCallee sync = moduleOf(builder).getOrInsertFunction(kSyncPrimitive, word, word, word, word, word);
  cast<Function>(sync.getCallee())->setConvergent();
  return builder.CreateCall(
      sync, {builder.getInt32(static_cast<uint32_t>(operation)), builder.getInt32(mask), value, builder.getInt32(0)});
}

CallInst* insertSyncBefore(Instruction& position, SyncOperation operation) {
  IRBuilder<> builder(&position);
  return callSync(builder, operation, 0, builder.getInt32(0));
}

SmallVector<CallInst*> collectSyncCalls(Function& function) {
  SmallVector<CallInst*> calls = collect<CallInst>(function);
  erase_if(calls, [](const CallInst* call) { return !isCallTo(*call, kSyncPrimitive); });
  return calls;
}

uint32_t operationsUsedBy(ArrayRef<CallInst*> syncPoints) {
  uint32_t used = 0;
  for (const CallInst* syncPoint : syncPoints) used |= bitOf(*syncOperationOf(*syncPoint));
  return used;
}

bool isBarrier(const Value& value) { return isSyncAmong(value, kBarriers | bitOf(SyncOperation::Suspend)); }

bool isWarpOperation(CallInst* syncPoint) { return isSyncAmong(*syncPoint, kWarpOperations); }

ModRefInfo sharedAccessOf(const Instruction& instruction, const AddressSpaces& spaces) {
  if (syncOperationOf(instruction) || isAssumeLikeIntrinsic(&instruction)) return ModRefInfo::NoModRef;
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (call && call->getCalledFunction() && actsAcrossLanes(*call->getCalledFunction()) && !call->arg_empty())
    return ModRefInfo::NoModRef;
  const auto isShared = [&](const Value* address) { return !address || spaces.of(*address) != kInPrivate; };
  const Value* written = getLoadStorePointerOperand(&instruction);
  const Value* read = written;
  if (const auto* copy = dyn_cast<MemIntrinsic>(&instruction)) written = copy->getRawDest();
  if (const auto* copy = dyn_cast<MemTransferInst>(&instruction)) read = copy->getRawSource();
  if (instruction.mayWriteToMemory() && isShared(written)) return ModRefInfo::ModRef;
  return instruction.mayReadFromMemory() && isShared(read) ? ModRefInfo::Ref : ModRefInfo::NoModRef;
}

void requestScratch(Function& kernel, uint32_t bytesPerThread) {
  requestSize(kernel, kScratch, kScratchHeaderBytes,
              std::max(bytesPerThread, describeContextVariable(kernel, kScratch).size));
}

void isolateSyncPoints(Function& kernel) {
  for (CallInst* syncPoint : collectSyncCalls(kernel))
    syncPoint->getParent()->splitBasicBlock(syncPoint)->splitBasicBlock(syncPoint->getNextNode());
}

SmallVector<BasicBlock*> convergeAtLatches(Function& kernel, function_ref<bool(BasicBlock*)> isWanted) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  SmallSetVector<Loop*, 4> converging;
  for (const CallInst* syncPoint : collectSyncCalls(kernel)) {
    if (syncOperationOf(*syncPoint) != SyncOperation::Converge) continue;
    for (Loop* loop = loops.getLoopFor(syncPoint->getParent()); loop; loop = loop->getParentLoop()) {
      if (isWanted(loop->getHeader())) converging.insert(loop);
    }
  }
  SmallVector<std::pair<BasicBlock*, SmallVector<BasicBlock*>>> backEdges;
  for (const Loop* loop : converging)
    loop->getLoopLatches(backEdges.emplace_back(loop->getHeader(), SmallVector<BasicBlock*>()).second);
  SmallVector<BasicBlock*> added;
  for (const auto& [header, latches] : backEdges)
    insertSyncBefore(*added.emplace_back(SplitBlockPredecessors(header, latches, ""))->getTerminator(),
                     SyncOperation::Converge);
  return added;
}

}  // namespace cocl
