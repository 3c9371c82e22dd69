#include "translator/sync/closed_region.h"

#include "translator/analysis/block_order.h"
#include "translator/sync/saved_values.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

ClosedRegion regionBetween(BasicBlock* fork, BasicBlock* join) {
  ClosedRegion region{.fork = fork, .join = join, .blocks = {}};
  SmallVector<BasicBlock*> work(successors(fork));
  while (!work.empty()) {
    BasicBlock* block = work.pop_back_val();
    if (block != join && region.blocks.insert(block)) append_range(work, successors(block));
  }
  return region;
}

}  // namespace

bool ClosedRegion::overlaps(const ClosedRegion& other) const {
  return blocks.contains(other.fork) || other.blocks.contains(fork) ||
         any_of(blocks, [&](BasicBlock* block) { return other.blocks.contains(block); });
}

SmallVector<CallInst*> ClosedRegion::syncPoints() const {
  Function& kernel = *fork->getParent();
  const DominatorTree dominators(kernel);
  SmallVector<CallInst*> found;
  for (BasicBlock* block : structuredOrder(kernel, LoopInfo(dominators))) {
    if (!blocks.contains(block)) continue;
    for (Instruction& instruction : *block) {
      if (syncOperationOf(instruction)) found.push_back(cast<CallInst>(&instruction));
    }
  }
  return found;
}

void ClosedRegion::separateEnds() {
  fork = fork->splitBasicBlock(fork->getTerminator());
  if (!join) return;
  SmallSetVector<BasicBlock*, 8> inside(from_range, predecessors(join));
  inside.remove_if([&](BasicBlock* from) { return from != fork && !blocks.contains(from); });
  join = SplitBlockPredecessors(join, inside.getArrayRef(), "");
}

ClosedRegion wholeKernel(Function& kernel) {
  splitOffAllocations(kernel);
  return regionBetween(&kernel.front(), nullptr);
}

ClosedRegion RegionFinder::around(ArrayRef<BasicBlock*> blocks, const Divergence& divergence,
                                  function_ref<bool(const BasicBlock&)> mayBeJoin) const {
  const auto earlier = [&](BasicBlock* block) { return dominators_[block]->getIDom()->getBlock(); };
  // The root of the post-dominator tree has a null block.
  const auto later = [&](BasicBlock* block) { return postDominators_[block]->getIDom()->getBlock(); };
  const auto laterThanBoth = [&](BasicBlock* join, BasicBlock* block) {
    while (join && !postDominators_.properlyDominates(join, block)) join = later(join);
    return join;
  };
  BasicBlock* fork = earlier(blocks.front());
  BasicBlock* join = later(blocks.front());
  for (BasicBlock* block : blocks) {
    fork = dominators_.findNearestCommonDominator(fork, earlier(block));
    join = laterThanBoth(join, block);
  }
  for (;;) {
    while (divergence.blocks.contains(fork)) fork = earlier(fork);
    join = laterThanBoth(join, fork);
    while (join && (divergence.blocks.contains(join) || !mayBeJoin(*join))) join = later(join);
    ClosedRegion region = regionBetween(fork, join);
    bool startsTooLate = region.blocks.contains(fork);
    bool endsTooSoon = !all_of(blocks, [&](BasicBlock* block) { return region.blocks.contains(block); });
    for (BasicBlock* block : region.blocks) {
      for (BasicBlock* from : predecessors(block)) {
        if (from != fork && !region.blocks.contains(from))
          (dominators_.dominates(fork, from) ? endsTooSoon : startsTooLate) = true;
      }
    }
    if (startsTooLate) {
      fork = earlier(fork);
    } else if (endsTooSoon) {
      join = later(join);
    } else {
      return region;
    }
  }
}

}  // namespace cocl
