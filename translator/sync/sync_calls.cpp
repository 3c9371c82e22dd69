#include "translator/sync/sync_calls.h"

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

CallInst* insertSyncBefore(Instruction& position, SyncOperation operation) {
  IRBuilder<> builder(&position);
  Type* word = builder.getInt32Ty();
  FunctionCallee sync = position.getModule()->getOrInsertFunction(kSyncPrimitive, word, word, word, word, word);
  cast<Function>(sync.getCallee())->setConvergent();
  Value* unused = builder.getInt32(0);
  return builder.CreateCall(sync, {builder.getInt32(static_cast<uint32_t>(operation)), unused, unused, unused});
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

void convergeAtLatches(Function& kernel) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  SmallSetVector<Loop*, 4> converging;
  for (const CallInst* syncPoint : collectSyncCalls(kernel)) {
    if (syncOperationOf(*syncPoint) != SyncOperation::Converge) continue;
    for (Loop* loop = loops.getLoopFor(syncPoint->getParent()); loop; loop = loop->getParentLoop())
      converging.insert(loop);
  }
  SmallVector<std::pair<BasicBlock*, SmallVector<BasicBlock*>>> backEdges;
  for (const Loop* loop : converging)
    loop->getLoopLatches(backEdges.emplace_back(loop->getHeader(), SmallVector<BasicBlock*>()).second);
  for (const auto& [header, latches] : backEdges) {
    insertSyncBefore(*SplitBlockPredecessors(header, latches, "")->getTerminator(), SyncOperation::Converge);
  }
}

}  // namespace cocl
