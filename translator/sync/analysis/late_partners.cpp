// Suppose that threads run in the order of the source, and those that are ahead wait for those behind. A sync point can
// then be executed by whoever is there, provided that every partner is there too, or will never reach a sync point
// again:
//
//   if (i >= n) return;  x = shfl(all, x);           the absent lanes have ended
//   if (lane < 16) x = shfl(0xFFFF, x);              the absent lanes are no partners
//   if (c) x = shfl(all, x);  y = shfl(all, y);      the absent lanes are late
//
// To tell these apart, the search follows the threads from each divergent branch until they are in one place again. It
// forgets those that go where they no longer matter. The basic blocks that it passes run without some that do.
#include "translator/sync/analysis/late_partners.h"

#include <map>

#include <llvm/Analysis/ValueTracking.h>
#include "translator/analysis/address_spaces.h"
#include "translator/analysis/block_order.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)
using Blocks = SmallPtrSet<const BasicBlock*, 16>;

constexpr uint32_t kWholeBlock = 0;  // in place of a tile's size

bool waits(const Instruction& instruction) {
  return isSyncAmong(instruction, kMaskedOperations) || isBarrier(instruction);
}

Blocks blocksLeadingTo(Function& kernel, function_ref<bool(const Instruction&)> matches) {
  Blocks found;
  SmallVector<const BasicBlock*> work;
  for (const BasicBlock& block : kernel) {
    if (any_of(block, matches)) work.push_back(&block);
  }
  while (!work.empty()) {
    const BasicBlock* block = work.pop_back_val();
    if (found.insert(block).second) append_range(work, predecessors(block));
  }
  return found;
}

class LatePartners {
 public:
  LatePartners(Function& kernel, Level warps)
      : kernel_(kernel),
        warps_(warps),
        dominators_(kernel),
        loops_(dominators_),
        order_(structuredOrder(kernel, loops_)),
        masks_(kernel, divergenceIn(kLanes)) {
    for (const BasicBlock* block : order_) {
      const size_t position = positions_.try_emplace(block, positions_.size()).first->second;
      for (const Loop* loop = loops_.getLoopFor(block); loop; loop = loop->getParentLoop()) ends_[loop] = position;
    }
    const AddressSpaces spaces(*kernel.getParent());
    willWait_ = blocksLeadingTo(kernel, waits);
    willWaitOrWrite_ = blocksLeadingTo(
        kernel, [&](const Instruction& one) { return waits(one) || isModSet(sharedAccessOf(one, spaces)); });
  }

  bool areAt(const CallInst& syncPoint) {
    using enum SyncOperation;
    const BasicBlock& block = *syncPoint.getParent();
    if (isSyncAmong(syncPoint, bitOf(Converge))) return false;
    if (isSyncAmong(syncPoint, bitOf(Yield) | bitOf(Pause))) return divergenceIn(kWholeBlock).blocks.contains(&block);
    // These also wait for what the threads that end write before they do.
    const bool ordersMemory = !isSyncAmong(syncPoint, kExchanges);
    if (isBarrier(syncPoint)) return !forksAround(block, kWholeBlock, ordersMemory).empty();
    const Value& mask = *syncPoint.getArgOperand(1);
    if (masks_.agrees(mask) && forksAround(block, masks_.tileOf(mask), ordersMemory).empty()) return false;
    return !isSyncAmong(mask, bitOf(Converge) | bitOf(Ballot) | bitOf(Match)) ||
           !staysTogether(cast<CallInst>(mask), block, forksAround(block, kLanes, ordersMemory));
  }

 private:
  using Forks = DenseMap<const BasicBlock*, SmallVector<const BasicBlock*>>;

  const Divergence& divergenceIn(uint32_t tile) {
    if (warps_ == Level::Block) tile = kWholeBlock;
    const auto [known, isNew] = divergence_.try_emplace(tile);
    if (isNew)
      known->second =
          tile == kWholeBlock ? findDivergence(kernel_, Level::Block) : findDivergenceInTiles(kernel_, tile);
    return known->second;
  }

  // The branches at which a tile can split so that the block runs without some of its threads that still matter.
  ArrayRef<const BasicBlock*> forksAround(const BasicBlock& block, uint32_t tile, bool ordersMemory) {
    const auto [known, isNew] = forks_.try_emplace({tile, ordersMemory});
    if (isNew) {
      for (const BasicBlock* fork : order_) {
        if (divergenceIn(tile).instructions.contains(fork->getTerminator()))
          follow(*fork, ordersMemory ? willWaitOrWrite_ : willWait_, known->second);
      }
    }
    return known->second[&block];
  }

  void follow(const BasicBlock& fork, const Blocks& matters, Forks& forks) const {
    // A place where threads wait is a basic block, or the end of a loop that they will repeat. Inner loops end first.
    constexpr int kAtStart = std::numeric_limits<int>::min();
    std::map<std::pair<size_t, int>, const Loop*> places;
    const auto go = [&](const BasicBlock* from, const BasicBlock* to) {
      if (!matters.contains(to)) return;
      const Loop* loop = loops_.getLoopFor(to);
      if (loop && loop->getHeader() == to && loop->contains(from)) {
        places[{ends_.at(loop), -static_cast<int>(loop->getLoopDepth())}] = loop;
      } else {
        places[{positions_.at(to), kAtStart}] = nullptr;
      }
    };
    for (const BasicBlock* next : successors(&fork)) go(&fork, next);
    while (places.size() > 1) {
      const auto [place, loop] = *places.begin();
      places.erase(places.begin());
      for (const BasicBlock* block : loop ? loop->getBlocks() : ArrayRef(order_[place.first])) {
        forks[block].push_back(&fork);
        for (const BasicBlock* next : successors(block)) {
          if (!loop || !loop->contains(next)) go(block, next);
        }
      }
    }
  }

  // A mask that a warp operation gave names lanes that were there together. This says whether they still are in
  // `later`.
  [[nodiscard]] bool staysTogether(const CallInst& mask, const BasicBlock& later,
                                   ArrayRef<const BasicBlock*> forks) const {
    const Loop* loop = loops_.getLoopFor(mask.getParent());
    if (loop && !loop->contains(&later)) return false;
    Blocks between;
    SmallVector<const BasicBlock*> work(predecessors(&later));
    while (!work.empty()) {
      const BasicBlock* block = work.pop_back_val();
      if (between.insert(block).second && block != mask.getParent()) append_range(work, predecessors(block));
    }
    return all_of(forks,
                  [&](const BasicBlock* fork) { return !between.contains(fork) || leadsVotersTo(*fork, mask, later); });
  }

  // Recognises `mask = ballot(c); if (c) later`.
  [[nodiscard]] bool leadsVotersTo(const BasicBlock& fork, const CallInst& mask, const BasicBlock& later) const {
    const auto* branch = dyn_cast<BranchInst>(fork.getTerminator());
    const Value* vote = nullptr;
    if (!branch || syncOperationOf(mask) != SyncOperation::Ballot ||
        !match(mask.getArgOperand(2), m_ZExt(m_Value(vote))))
      return false;
    const bool isInverse =
        match(branch->getCondition(), m_Not(m_Specific(vote))) || isKnownInversion(branch->getCondition(), vote);
    return (isInverse || branch->getCondition() == vote) &&
           dominators_.dominates(BasicBlockEdge(&fork, branch->getSuccessor(isInverse ? 1 : 0)), &later);
  }

  Function& kernel_;
  const Level warps_;
  const DominatorTree dominators_;
  const LoopInfo loops_;
  const std::vector<BasicBlock*> order_;
  std::map<uint32_t, Divergence> divergence_;
  LaneMasks masks_;
  DenseMap<const BasicBlock*, size_t> positions_;
  DenseMap<const Loop*, size_t> ends_;
  Blocks willWait_;
  Blocks willWaitOrWrite_;
  std::map<std::pair<uint32_t, bool>, Forks> forks_;
};

}  // namespace

SmallVector<CallInst*> findPointsWithLatePartners(Function& kernel, Level warps) {
  LatePartners latePartners(kernel, warps);
  SmallVector<CallInst*> syncPoints = collectSyncCalls(kernel);
  erase_if(syncPoints, [&](const CallInst* syncPoint) { return !latePartners.areAt(*syncPoint); });
  return syncPoints;
}

void putEndingArmsFirst(Function& kernel) {
  const Blocks willWait = blocksLeadingTo(kernel, waits);
  for (BasicBlock& block : kernel) {
    // In structured order a branch's second successor comes before its first.
    auto* branch = dyn_cast<BranchInst>(block.getTerminator());
    if (!branch || branch->isUnconditional() || willWait.contains(branch->getSuccessor(0)) ||
        !willWait.contains(branch->getSuccessor(1)))
      continue;
    branch->setCondition(IRBuilder<>(branch).CreateNot(branch->getCondition()));
    branch->swapSuccessors();
  }
}

}  // namespace cocl
