// A closed region is a piece of a kernel that all threads of a group enter together through one basic block, its fork,
// and leave through one other, its join.
#pragma once

#include <llvm/Analysis/PostDominators.h>

#include "translator/sync/analysis/uniformity.h"

namespace cocl {

struct ClosedRegion {
  BasicBlock* fork = nullptr;
  BasicBlock* join = nullptr;              // null if the region lasts until the threads end
  SmallSetVector<BasicBlock*, 16> blocks;  // without those two

  [[nodiscard]] bool overlaps(const ClosedRegion& other) const;
  // In the order of the source.
  [[nodiscard]] SmallVector<CallInst*> syncPoints() const;
  // Makes the fork a new basic block that only branches, and the join one that only the region leads to.
  void separateEnds();
};

ClosedRegion wholeKernel(Function& kernel);

class RegionFinder {
 public:
  explicit RegionFinder(Function& kernel) : dominators_(kernel), postDominators_(kernel) {}

  // The smallest region that holds the blocks, none of which may be the entry block, and whose join passes the test.
  ClosedRegion around(ArrayRef<BasicBlock*> blocks, const Divergence& divergence,
                      function_ref<bool(const BasicBlock&)> mayBeJoin) const;

 private:
  const DominatorTree dominators_;
  const PostDominatorTree postDominators_;
};

}  // namespace cocl
