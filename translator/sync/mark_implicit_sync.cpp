// CUDA code may rely on two things that no call announces, and that NVIDIA's hardware provides by itself:
//   - the lanes of a warp make their accesses in lockstep; see analysis/lane_conflicts.cpp;
//   - a thread that polls memory does not keep the thread it waits for from running; see analysis/spin_loops.cpp.
// On a target without `nativeWarps`, this pass makes each of them an explicit sync point.
#include "translator/analysis/block_order.h"
#include "translator/ir/inlining.h"
#include "translator/passes/passes.h"
#include "translator/passes/ptx/store_fences.h"
#include "translator/sync/analysis/lane_accesses.h"
#include "translator/sync/analysis/lane_conflicts.h"
#include "translator/sync/analysis/moves_by_lane.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// For how many iterations a spin loop only pauses before it yields; see pauseThenYield. While no lane has left the
// loop, the warp's other lanes have skipped it, as when one lane polls on behalf of all, and they should keep waiting
// for it. A lane that has left the loop may hold the lock that the loop spins on, so it must soon be let through.
constexpr uint32_t kPausesUntilFirstLeaves = 1024;
constexpr uint32_t kPausesUntilNextLeaves = 4;

bool mayCommunicate(Module& module) {
  const AddressSpaces spaces(module);
  return any_of(collect(module), [&](const Instruction* one) { return mayExchange(*one, spaces); }) ||
         !findSpinLoops(module, spaces).empty() || movesElementsByLane(module);
}

// The functions whose accesses or sync points the search for conflicts must see.
SmallSetVector<Function*, 8> functionsToInline(Module& module) {
  const AddressSpaces spaces(module);
  const auto isOwn = [](const Instruction& one) { return !one.getFunction()->hasFnAttribute(kFromLibrary); };
  const bool ordersGlobalMemory =
      movesElementsByLane(module) || any_of(collect(module), [&](Instruction* one) {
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

bool hasIrreducibleLoops(Module& module) {
  return any_of(definitions(module), [](Function* function) { return !isReducible(*function); });
}

void exposeAccesses(Module& module, PassContext& context) {
  const auto functions = functionsToInline(module);
  if (!functions.empty() && inlineFunctions(module, [&](Function& one) { return functions.contains(&one); }))
    simplify(module);
  if (hasIrreducibleLoops(module)) makeLoopsNatural(module, context);
  EliminateUnreachableBlocks(kernelOf(module));
}

// The search needs calls inlined. It is first made on a copy, so that a kernel without conflicts keeps its calls.
LaneConflicts findConflictsThroughCalls(Module& module, PassContext& context) {
  const Level level = context.facts.wholeWarps ? Level::Warp : Level::Block;
  // A driver's compiler may move accesses across a sub-group's shuffle or vote.
  const uint32_t ordering = kMaskedOperations & (context.target.subGroupWidth != 0 ? ~kExchanges : ~0U);
  if (!functionsToInline(module).empty()) {
    const std::unique_ptr<Module> copy = CloneModule(module);
    exposeAccesses(*copy, context);
    if (findLaneConflicts(kernelOf(*copy), level, ordering, context.image).empty()) return {};
  }
  exposeAccesses(module, context);
  return findLaneConflicts(kernelOf(module), level, ordering, context.image);
}

void reconvergeWithinCopy(MemTransferInst& copy) {
  const auto* bytes = dyn_cast<ConstantInt>(copy.getLength());
  // A copy of unknown length comes from a call to memcpy, which promises no order of its bytes that a lane could rely
  // on.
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
  for (Instruction* point : conflicts.reconvergencePoints) insertSyncBefore(*point, SyncOperation::Converge);
  for (MemTransferInst* copy : conflicts.copies) reconvergeWithinCopy(*copy);
  // The schedulers first run the lanes that are earliest in structured order, and there a branch's second successor
  // comes before its first.
  for (const auto& [branch, successor] : conflicts.firstSuccessors) {
    if (successor == 1) continue;
    branch->setCondition(IRBuilder<>(branch).CreateNot(branch->getCondition()));
    branch->swapSuccessors();
  }
}

// If spinning lanes yielded at once, the lanes that are ahead would pass the next reconvergence point without them, and
// lockstep would be lost. So they only pause, which lets other warps run, until they seem to be waiting for a lane of
// their own warp.
void pauseThenYield(const SpinLoop& loop, BasicBlock& latch) {
  BasicBlock* entry = joinEntries(loop);
  Value* entered = insertSyncBefore(*entry->getTerminator(), SyncOperation::Converge);
  IRBuilder<> builder(loop.header, loop.header->begin());
  PHINode* lanesBefore = builder.CreatePHI(builder.getInt32Ty(), 2);
  PHINode* pausesBefore = builder.CreatePHI(builder.getInt32Ty(), 2);

  Instruction* repeat = latch.getTerminator();
  Value* lanes = insertSyncBefore(*repeat, SyncOperation::Converge);
  builder.SetInsertPoint(repeat);
  Value* pauses = builder.CreateSelect(builder.CreateICmpEQ(lanes, lanesBefore), pausesBefore, builder.getInt32(0));
  Value* limit = builder.CreateSelect(builder.CreateICmpEQ(lanes, entered), builder.getInt32(kPausesUntilFirstLeaves),
                                      builder.getInt32(kPausesUntilNextLeaves));
  Value* keepsPausing = builder.CreateICmpULT(pauses, limit);
  Value* nextPauses = builder.CreateAdd(pauses, builder.CreateZExt(keepsPausing, pauses->getType()));
  Instruction* pause = nullptr;
  Instruction* yield = nullptr;
  SplitBlockAndInsertIfThenElse(keepsPausing, repeat, &pause, &yield);
  insertSyncBefore(*pause, SyncOperation::Pause);
  insertSyncBefore(*yield, SyncOperation::Yield);

  lanesBefore->addIncoming(entered, entry);
  lanesBefore->addIncoming(lanes, repeat->getParent());
  pausesBefore->addIncoming(builder.getInt32(0), entry);
  pausesBefore->addIncoming(nextPauses, repeat->getParent());
}

// Whether lanes may have to reconverge in the loop or after it, before the next barrier brings them together anyway.
bool leadsToReconvergence(const SpinLoop& loop) {
  // Its callers may go on to one.
  if (!isKernel(*loop.header->getParent()))
    return isAmong(SyncOperation::Converge, operationsUsedBy(callsTo(*loop.header->getModule(), kSyncPrimitive)));
  SmallSetVector<BasicBlock*, 16> reached;
  reached.insert(loop.header);
  for (size_t next = 0; next < reached.size(); ++next) {
    const auto stop = find_if(*reached[next], [](const Instruction& one) {
      return isSyncAmong(one, kBarriers | bitOf(SyncOperation::Converge));
    });
    if (stop == reached[next]->end()) {
      reached.insert_range(successors(reached[next]));
    } else if (!isBarrier(*stop)) {
      return true;
    }
  }
  return false;
}

void letOthersRun(Module& module) {
  const auto loops = findSpinLoops(module, AddressSpaces(module));
  const SmallVector<bool> reconvergences = map_to_vector(loops, leadsToReconvergence);
  for (const auto [loop, reconverges] : zip(loops, reconvergences)) {
    if (loop.passesBarrier) continue;
    BasicBlock* latch = joinLatches(loop);
    if (reconverges) {
      pauseThenYield(loop, *latch);
    } else {
      insertSyncBefore(*latch->getTerminator(), SyncOperation::Yield);
    }
  }
}

}  // namespace

void markImplicitSync(Module& module, PassContext& context) {
  removeStoreFences(module);
  if (context.target.nativeWarps || !mayCommunicate(module)) return;
  if (hasIrreducibleLoops(module)) makeLoopsNatural(module, context);
  if (!kernelOf(module).hasFnAttribute(kNeedsNoLockstep)) {
    const LaneConflicts conflicts = findConflictsThroughCalls(module, context);
    context.reliesOnLockstep = !conflicts.empty();
    keepLockstep(conflicts);
  }
  letOthersRun(module);
}

}  // namespace cocl
