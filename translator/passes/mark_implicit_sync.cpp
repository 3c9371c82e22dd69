// CUDA code may rely on three things that no call announces, and that NVIDIA's hardware provides by itself:
//   - the lanes of a warp make their accesses to shared memory in lockstep; see lane_conflicts.cpp for the plain ones;
//   - in code that works by warps, a fence also orders what the warp's other lanes wrote, as before one frees a lock;
//   - a thread that polls memory does not keep the thread it waits for from running.
// In the portable profile, each becomes an explicit wait.
#include "translator/analysis/address_spaces.h"
#include "translator/analysis/lane_conflicts.h"
#include "translator/passes/passes.h"
#include "translator/support/intrinsic_families.h"
#include "translator/support/sync_calls.h"

namespace cocl {
namespace {

bool isLockstepAccess(Instruction& instruction, const AddressSpaces& spaces) {
  return isa<LoadInst, StoreInst>(instruction) && instruction.isVolatile() && !instruction.isAtomic() &&
         (spaces.of(*getLoadStorePointerOperand(&instruction)) & kInShared) != 0;
}

// The lanes meet before a run of loads, and on both sides of a store.
void findMeetingPlaces(BasicBlock& block, const AddressSpaces& spaces, SmallSetVector<Instruction*, 8>& places) {
  bool mayLoad = false;
  bool mayStore = false;
  for (Instruction& instruction : block) {
    if (isCallTo(instruction, kSyncPrimitive)) mayLoad = mayStore = true;
    if (!isLockstepAccess(instruction, spaces)) continue;
    const bool stores = isa<StoreInst>(instruction);
    if (!(stores ? mayStore : mayLoad)) places.insert(&instruction);
    if (stores) places.insert(instruction.getNextNode());
    mayLoad = true;
    mayStore = stores;
  }
}

void findFencesOfWarps(Module& module, SmallSetVector<Instruction*, 8>& places) {
  if ((operationsUsedBy(callsTo(module, kSyncPrimitive)) & kWarpOperations) == 0) return;
  for (IntrinsicInst* fence : collectIntrinsics(module, IntrinsicFamily::Fence)) places.insert(fence->getNextNode());
}

// A counter that hands out work, or a compare-and-swap that retries with what it saw, waits for nobody.
bool alwaysMakesProgress(const Instruction& access, const Loop& loop) {
  if (const auto* swap = dyn_cast<AtomicCmpXchgInst>(&access)) return !loop.isLoopInvariant(swap->getCompareOperand());
  const auto* update = dyn_cast<AtomicRMWInst>(&access);
  if (!update ||
      !is_contained({AtomicRMWInst::Add, AtomicRMWInst::Sub, AtomicRMWInst::UIncWrap}, update->getOperation()))
    return false;
  return !PatternMatch::match(update->getValOperand(), PatternMatch::m_Zero());
}

bool isSameInEachIteration(const Value& value, const Loop& loop, unsigned depth = 8) {
  if (loop.isLoopInvariant(&value)) return true;
  const auto& instruction = cast<Instruction>(value);
  if (depth == 0 || isa<PHINode>(instruction) || instruction.isAtomic() || instruction.isVolatile()) return false;
  return all_of(instruction.operand_values(),
                [&](const Value* operand) { return isSameInEachIteration(*operand, loop, depth - 1); });
}

// Whether the loop's end depends on reading one place in memory again and again.
bool polls(const Loop& loop, const AddressSpaces& spaces) {
  SmallVector<BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  SmallSetVector<Instruction*, 16> causes;
  for (BasicBlock* block : exiting) causes.insert(block->getTerminator());
  bool watches = false;
  for (size_t next = 0; next < causes.size(); ++next) {
    Instruction& cause = *causes[next];
    if (const Use* address = accessedAddress(cause); address && (cause.isAtomic() || cause.isVolatile())) {
      if (alwaysMakesProgress(cause, loop)) return false;
      watches |= spaces.of(**address) != kInPrivate && isSameInEachIteration(**address, loop);
      continue;
    }
    for (Value* operand : cause.operand_values()) {
      if (!loop.isLoopInvariant(operand)) causes.insert(cast<Instruction>(operand));
    }
    // A phi also depends on the branches that choose its value, as in `if (lock()) done = true`.
    if (const auto* phi = dyn_cast<PHINode>(&cause)) {
      for (BasicBlock* from : phi->blocks()) {
        if (loop.contains(from)) causes.insert(from->getTerminator());
      }
    }
  }
  return watches;
}

void findAroundOrderedAccesses(Module& module, SmallSetVector<Instruction*, 8>& meetings,
                               SmallSetVector<Instruction*, 8>& pauses) {
  if (none_of(collect(module), [](const Instruction* access) { return access->isVolatile() || access->isAtomic(); }))
    return;
  const AddressSpaces spaces(module);
  findFencesOfWarps(module, meetings);
  for (Function* function : definitions(module)) {
    for (BasicBlock& block : *function) findMeetingPlaces(block, spaces, meetings);
    const DominatorTree dominators(*function);
    const LoopInfo loops(dominators);
    for (const Loop* loop : loops.getLoopsInPreorder()) {
      if (polls(*loop, spaces)) pauses.insert(&*loop->getHeader()->getFirstInsertionPt());
    }
  }
}

}  // namespace

void markImplicitSync(Module& module, PassContext& context) {
  SmallSetVector<Instruction*, 8> meetings;
  SmallSetVector<Instruction*, 8> pauses;
  findAroundOrderedAccesses(module, meetings, pauses);
  for (Function* function : definitions(module)) {
    if (isKernel(*function)) meetings.insert_range(findLaneConflicts(*function));
  }
  if ((meetings.empty() && pauses.empty()) || context.profile.isNvidia()) return;
  for (Instruction* place : pauses) insertSyncBefore(*place, SyncOperation::Yield);
  for (Instruction* place : meetings) insertSyncBefore(*place, SyncOperation::Converge);
}

}  // namespace cocl
