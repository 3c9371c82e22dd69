// With `target.nativeWarps`, the hardware keeps the lanes of a warp in lockstep and lets a spinning lane yield, so a
// kernel needs no implicit sync points. NVIDIA's compiler can still undo either, and this pass keeps it from doing so.
#include <llvm/Analysis/IteratedDominanceFrontier.h>

#include "translator/passes/passes.h"
#include "translator/sync/analysis/lane_accesses.h"
#include "translator/sync/analysis/spin_loops.h"

namespace cocl {
namespace {

bool isShared(const Value& address, const AddressSpaces& spaces) { return (spaces.of(address) & kInShared) != 0; }

bool readsSharedMemoryBeforeBarrier(BasicBlock& start, const AddressSpaces& spaces) {
  SmallSetVector<BasicBlock*, 8> reached;
  reached.insert(&start);
  const auto isBarrier = [](const Instruction& one) {
    const auto* call = dyn_cast<CallInst>(&one);
    return isa<FenceInst>(one) || (call && call->isConvergent() && call->mayWriteToMemory());
  };
  const auto reads = [&](const Instruction& one) {
    const auto* load = dyn_cast<LoadInst>(&one);
    return load && load->isSimple() && isShared(*load->getPointerOperand(), spaces);
  };
  for (size_t next = 0; next < reached.size(); ++next) {
    BasicBlock& block = *reached[next];
    const auto barrier = find_if(block, isBarrier);
    if (std::any_of(block.begin(), barrier, reads)) return true;
    if (barrier == block.end()) reached.insert_range(successors(&block));
  }
  return false;
}

// In `if (lane == 0) cells[warp] = a; b = cells[warp];` the driver would move the read into the branch that the other
// lanes take, where it may run before the write. nvcc, which optimises only once, leaves more such reads in place.
void keepReadsBehindBranches(Function& function, const AddressSpaces& spaces) {
  SmallPtrSet<BasicBlock*, 8> writers;
  for (StoreInst* store : collect<StoreInst>(function)) {
    if (isShared(*store->getPointerOperand(), spaces)) writers.insert(store->getParent());
  }
  if (writers.empty()) return;
  DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  ForwardIDFCalculator frontier(dominators);
  frontier.setDefiningBlocks(writers);
  SmallVector<BasicBlock*> joins;
  frontier.calculate(joins);
  erase_if(joins, [&](BasicBlock* join) {
    return loops.isLoopHeader(join) || !readsSharedMemoryBeforeBarrier(*join, spaces);
  });
  for (BasicBlock* join : joins) {
    IRBuilder<>(join, join->getFirstInsertionPt())
        .CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  }
}

// See passes/ptx/store_fences.h. The driver's optimiser must not go further either.
void keepStoresOfPtx(Function& function, const AddressSpaces& spaces) {
  if (!function.hasFnAttribute(kFromPtx)) return;
  for (StoreInst* store : collect<StoreInst>(function)) {
    if (!isShared(*store->getPointerOperand(), spaces)) continue;
    IRBuilder<>(store->getNextNode()).CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  }
}

// The driver lets other lanes run only in a loop that has a volatile or atomic access. A fence is not enough.
void makePollsVolatile(Module& module, const AddressSpaces& spaces) {
  for (const SpinLoop& loop : findSpinLoops(module, spaces)) {
    for (Instruction* poll : loop.polls) {
      if (auto* load = dyn_cast<LoadInst>(poll); load && load->isSimple()) load->setVolatile(true);
    }
  }
}

}  // namespace

void guardNativeLockstep(Module& module, PassContext& context) {
  if (!context.target.nativeWarps || !context.target.quirks.reordersLanes) return;
  const AddressSpaces spaces(module);
  const auto mayExchangeValues = [&](const Instruction* one) { return mayExchange(*one, spaces); };
  if (none_of(collect(module), mayExchangeValues)) return;
  makePollsVolatile(module, spaces);
  for (Function* function : definitions(module)) {
    keepReadsBehindBranches(*function, spaces);
    keepStoresOfPtx(*function, spaces);
  }
}

}  // namespace cocl
