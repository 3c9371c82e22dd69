// CUDA code may rely on two things that no call announces, and that NVIDIA's hardware provides by itself:
//   - the lanes of a warp make their accesses in lockstep; see analysis/lane_conflicts.cpp;
//   - a thread that polls memory does not keep the thread it waits for from running; see analysis/waiting_loops.cpp.
// In the other profiles, each becomes an explicit wait.
#include "translator/analysis/block_order.h"
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"
#include "translator/sync/analysis/lane_accesses.h"
#include "translator/sync/analysis/lane_conflicts.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// For how many rounds of a waiting loop the other lanes of the warp wait at their next meeting. If none has left the
// loop, they skipped it, as they do when one lane waits for all. One that has left it may hold the lock that it is for.
constexpr uint32_t kRoundsUntilFirstLeaves = 1024;
constexpr uint32_t kRoundsUntilNextLeaves = 4;

bool mayCommunicate(Module& module) {
  const AddressSpaces spaces(module);
  return any_of(collect(module), [&](const Instruction* one) { return mayExchange(*one, spaces); }) ||
         !findWaitingLoops(module, spaces).empty();
}

// The functions whose accesses or waits the search for conflicts must see.
SmallSetVector<Function*, 8> functionsToInline(Module& module) {
  const AddressSpaces spaces(module);
  const auto isOwn = [](const Instruction& one) { return !one.getFunction()->hasFnAttribute(kFromLibrary); };
  const bool ordersGlobalMemory = any_of(collect(module), [&](Instruction* one) {
    const Use* address = accessedAddress(*one);
    if (!isOwn(*one) || recordsFault(*one)) return false;
    if (!address) return fenceKindOf(*one) != FenceKind::None;
    return (one->isAtomic() || one->isVolatile()) && (spaces.of(**address) & kInGlobal) != 0;
  });
  auto functions = functionsReaching(module, [&](const Instruction& one) {
    if (!isOwn(one)) return isCallTo(one, kSyncPrimitive);
    return isCallTo(one, kSyncPrimitive) || mayExchange(one, spaces) ||
           (ordersGlobalMemory && isa<LoadInst, StoreInst, MemIntrinsic>(one));
  });
  functions.remove(&kernelOf(module));
  return functions;
}

bool hasTangledLoops(Module& module) {
  return any_of(definitions(module), [](Function* function) { return !isReducible(*function); });
}

void exposeAccesses(Module& module, PassContext& context) {
  const auto functions = functionsToInline(module);
  if (!functions.empty() && inlineFunctions(module, [&](Function& one) { return functions.contains(&one); }))
    simplify(module);
  if (hasTangledLoops(module)) makeLoopsNatural(module, context);
  EliminateUnreachableBlocks(kernelOf(module));
}

// A kernel whose lanes prove independent keeps its calls, so the search is first made on a copy.
LaneConflicts findConflictsThroughCalls(Module& module, PassContext& context) {
  const Level level = context.facts.wholeWarps ? Level::Warp : Level::Block;
  if (!functionsToInline(module).empty()) {
    const std::unique_ptr<Module> copy = CloneModule(module);
    exposeAccesses(*copy, context);
    if (findLaneConflicts(kernelOf(*copy), level, context.image).empty()) return {};
  }
  exposeAccesses(module, context);
  return findLaneConflicts(kernelOf(module), level, context.image);
}

void meetWithinCopy(MemTransferInst& copy) {
  const auto* bytes = dyn_cast<ConstantInt>(copy.getLength());
  // One of unknown length is a call to memcpy, whose order of bytes no lane can rely on.
  if (!bytes) return;
  AllocaInst* held = createEntryAlloca(*copy.getFunction(), byteArrayType(copy.getContext(), bytes->getZExtValue()),
                                       Align(kWidestAccess));
  IRBuilder<> builder(&copy);
  builder.CreateMemCpy(held, held->getAlign(), copy.getRawSource(), copy.getSourceAlign(), copy.getLength());
  insertSyncBefore(copy, SyncOperation::Converge);
  builder.CreateMemCpy(copy.getRawDest(), copy.getDestAlign(), held, held->getAlign(), copy.getLength());
  copy.eraseFromParent();
}

void keepLockstep(const LaneConflicts& conflicts) {
  for (Instruction* place : conflicts.meetings) insertSyncBefore(*place, SyncOperation::Converge);
  for (MemTransferInst* copy : conflicts.copies) meetWithinCopy(*copy);
  // The lanes that are furthest behind run first, and a branch's second successor comes first in that order.
  for (const auto& [branch, successor] : conflicts.firstWays) {
    if (successor == 1) continue;
    branch->setCondition(IRBuilder<>(branch).CreateNot(branch->getCondition()));
    branch->swapSuccessors();
  }
}

// Lanes that are ahead would leave those that yield behind, and the warp's lockstep would be lost. So these only pause,
// which lets the other warps run, until it seems that they wait for a lane of their own warp.
void pauseThenYield(const WaitingLoop& loop, BasicBlock& latch) {
  BasicBlock* entry = joinEntries(loop);
  Value* entered = insertSyncBefore(*entry->getTerminator(), SyncOperation::Converge);
  IRBuilder<> builder(loop.header, loop.header->begin());
  PHINode* lanesBefore = builder.CreatePHI(builder.getInt32Ty(), 2);
  PHINode* roundsBefore = builder.CreatePHI(builder.getInt32Ty(), 2);

  Instruction* repeat = latch.getTerminator();
  Value* lanes = insertSyncBefore(*repeat, SyncOperation::Converge);
  builder.SetInsertPoint(repeat);
  Value* rounds = builder.CreateSelect(builder.CreateICmpEQ(lanes, lanesBefore), roundsBefore, builder.getInt32(0));
  Value* patience =
      builder.CreateSelect(builder.CreateICmpEQ(lanes, entered), builder.getInt32(kRoundsUntilFirstLeaves),
                           builder.getInt32(kRoundsUntilNextLeaves));
  Value* isPatient = builder.CreateICmpULT(rounds, patience);
  Value* nextRounds = builder.CreateAdd(rounds, builder.CreateZExt(isPatient, rounds->getType()));
  Instruction* pause = nullptr;
  Instruction* yield = nullptr;
  SplitBlockAndInsertIfThenElse(isPatient, repeat, &pause, &yield);
  insertSyncBefore(*pause, SyncOperation::Pause);
  insertSyncBefore(*yield, SyncOperation::Yield);

  lanesBefore->addIncoming(entered, entry);
  lanesBefore->addIncoming(lanes, repeat->getParent());
  roundsBefore->addIncoming(builder.getInt32(0), entry);
  roundsBefore->addIncoming(nextRounds, repeat->getParent());
}

void letOthersRun(Module& module) {
  const bool lanesMeet = (operationsUsedBy(callsTo(module, kSyncPrimitive)) & bitOf(SyncOperation::Converge)) != 0;
  for (const WaitingLoop& loop : findWaitingLoops(module, AddressSpaces(module))) {
    if (loop.passesBarrier) continue;
    BasicBlock* latch = joinLatches(loop);
    if (lanesMeet) {
      pauseThenYield(loop, *latch);
    } else {
      insertSyncBefore(*latch->getTerminator(), SyncOperation::Yield);
    }
  }
}

}  // namespace

void markImplicitSync(Module& module, PassContext& context) {
  if (context.target.nativeWarps || !mayCommunicate(module)) return;
  if (hasTangledLoops(module)) makeLoopsNatural(module, context);
  keepLockstep(findConflictsThroughCalls(module, context));
  letOthersRun(module);
}

}  // namespace cocl
