// Proofs that two lanes of a warp do not need each other's accesses in order.
#pragma once

#include <llvm/Analysis/PostDominators.h>

#include "translator/sync/analysis/lane_accesses.h"

namespace cocl {

class LaneIndependence {
 public:
  // With Level::Warp, the proofs hold only for blocks whose x is a multiple of 32.
  LaneIndependence(Function& kernel, Level level, const image::Image& image);

  [[nodiscard]] const KernelFacts& facts() const { return facts_; }
  [[nodiscard]] ArrayRef<Access> accesses() const { return accesses_; }

  // Whether order cannot matter when one lane makes `earlier` and another makes `later`. `fence` is the strongest fence
  // between the two accesses, and `distance` counts the loop iterations between them.
  bool areIndependent(const Access& earlier, const Access& later, FenceKind fence, IterationDistance distance);

 private:
  using Strides = std::array<int64_t, 3>;

  struct Answer {
    bool mayCollide;
    bool dependsOnRow;
  };

  Answer solve(const Access& earlier, const Access& later, Hazard hazard, IterationDistance distance,
               LaneLayout layout);
  [[nodiscard]] bool storeTheSame(const Access& earlier, const Access& later, LaneLayout layout) const;
  SmallVector<Strides, 2> tilesWrittenByBoth(const Access& earlier, const Access& later, IterationDistance distance);
  std::optional<Strides> stridesOfTile(const Access& store);

  const DominatorTree dominators_;
  const PostDominatorTree postDominators_;
  const LoopInfo loops_;
  const Divergence divergence_;
  KernelFacts facts_;
  SmallVector<LaneLayout, 3> layouts_;
  std::vector<Access> accesses_;
  uint64_t work_ = 0;
  std::map<const Access*, std::optional<Strides>> tiles_;

  // The answers are cached by base and relative offset, because unrolled code asks the same question many times with
  // both addresses moved by one constant.
  struct Side {
    const Value* base;
    const Value* bytes;
    const BasicBlock* block;
    auto operator<=>(const Side&) const = default;
  };
  std::map<std::tuple<Side, Side, int64_t, IterationDistance, LaneLayout, bool>, Answer> answers_;
};

}  // namespace cocl
