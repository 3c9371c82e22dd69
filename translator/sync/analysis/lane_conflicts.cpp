// Much CUDA code lets the lanes of a warp exchange values through memory without synchronising:
//
//   tile[x][0] = a;  b = tile[0][x];
//
// CUDA no longer promises that this works, but NVIDIA's hardware still makes it work. So this search walks backwards
// from each access as far as the sync points, and asks of every access that it passes whether the two are provably
// independent. If not, the lanes must reconverge between them, at the cheapest point that separates the two.
#include "translator/sync/analysis/lane_conflicts.h"

#include <set>

#include "translator/sync/analysis/lane_independence.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// An earlier access that a slower lane may not have made yet, with the strongest fence and the number of iterations
// between it and the later access.
struct Pending {
  const Access* access;
  FenceKind fence;
  IterationDistance distance;
  bool operator==(const Pending&) const = default;
};

class ConflictSearch {
 public:
  ConflictSearch(Function& kernel, Level level, uint32_t ordering, const image::Image& image)
      : kernel_(kernel), ordering_(ordering), independence_(kernel, level, image), facts_(independence_.facts()) {
    for (const Access& access : independence_.accesses()) accessesOf_[access.instruction].push_back(&access);
    for (const BasicBlock& block : kernel) {
      positions_.try_emplace(&block, positions_.size());
      for (const Instruction& instruction : block) {
        if (accessesOf_.contains(&instruction) || syncOperationOf(instruction) ||
            fenceKindOf(instruction) != FenceKind::None)
          events_[&block].push_back(&instruction);
      }
    }
  }

  LaneConflicts run() {
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel_)) {
      for (const Instruction* event : events_.lookup(block)) {
        const SmallVector<const Access*, 2> accesses = accessesOf_.lookup(event);
        if (accesses.size() == 2 && !independence_.areIndependent(*accesses[0], *accesses[1], FenceKind::None, {}))
          conflicts_.copies.push_back(cast<MemTransferInst>(accesses[0]->instruction));
        for (const Access* access : accesses) {
          separateFromEarlier(*access);
          separateFromOtherArms(*access);
        }
      }
    }
    return std::move(conflicts_);
  }

 private:
  void separateFromEarlier(const Access& later) {
    while (const auto conflict = findPending(later, [&](const Pending& earlier) {
             return !independence_.areIndependent(*earlier.access, later, earlier.fence, earlier.distance);
           })) {
      conflicts_.reconvergencePoints.insert(cheapestPointBetween(*conflict, later));
    }
  }

  // A reconvergence point outside divergent branches and loops lets lower-sync choose a cheap form.
  Instruction* cheapestPointBetween(const Pending& earlier, const Access& later) {
    const auto costOf = [&](const Instruction* point) {
      return std::pair(facts_.divergence.blocks.contains(point->getParent()),
                       facts_.loops.getLoopDepth(point->getParent()));
    };
    Instruction* best = later.instruction;
    for (const DomTreeNode* node = facts_.dominators[best->getParent()]->getIDom(); node; node = node->getIDom()) {
      Instruction* point = node->getBlock()->getTerminator();
      if (costOf(point) >= costOf(best) || !conflicts_.reconvergencePoints.insert(point)) continue;
      const bool separates = !findPending(later, [&](const Pending& other) { return other == earlier; });
      conflicts_.reconvergencePoints.pop_back();
      if (!separates) break;
      best = point;
    }
    return best;
  }

  // A reconvergence point that some lanes skip orders nothing for those lanes.
  [[nodiscard]] bool isOnEveryPath(const BasicBlock& point, const BasicBlock& later) const {
    const Loop* loop = facts_.loops.getLoopFor(&point);
    return !facts_.divergence.blocks.contains(&point) ||
           (facts_.dominators.dominates(&point, &later) && (!loop || loop->contains(&later)));
  }

  [[nodiscard]] bool waitsForAllLanes(const Instruction& event) const {
    return isBarrier(event) ||
           (isSyncAmong(event, ordering_) && PatternMatch::match(event.getOperand(1), PatternMatch::m_AllOnes()));
  }

  struct Path {
    const BasicBlock* block;
    FenceKind fence;
    IterationDistance distance;
    auto operator<=>(const Path&) const = default;
  };

  // The nearest earlier access that passes the test and that no sync point separates from `later`.
  std::optional<Pending> findPending(const Access& later, function_ref<bool(const Pending&)> test) const {
    const BasicBlock& start = *later.instruction->getParent();
    if (conflicts_.reconvergencePoints.contains(later.instruction)) return std::nullopt;
    SmallVector<Path> paths{{&start, FenceKind::None, {}}};
    std::set<Path> seen;
    for (size_t next = 0; next < paths.size(); ++next) {
      auto [block, fence, distance] = paths[next];
      const bool reconvergenceCounts = isOnEveryPath(*block, start);
      const auto reconvergesAt = [&](const Instruction* point) {
        return reconvergenceCounts &&
               conflicts_.reconvergencePoints.contains(const_cast<Instruction*>(point));  // NOLINT(*-const-cast)
      };
      bool isOpen = next == 0 || !reconvergesAt(block->getTerminator());
      const auto found = events_.find(block);
      ArrayRef<const Instruction*> events = found == events_.end() ? ArrayRef<const Instruction*>() : found->second;
      if (next == 0) events = events.take_until([&](const Instruction* event) { return event == later.instruction; });
      for (const Instruction* event : reverse(events)) {
        if (!isOpen) break;
        const IterationDistance distanceHere =
            distance.loop && distance.loop->contains(block) ? distance : IterationDistance();
        for (const Access* access : accessesOf_.lookup(event)) {
          if (test({access, fence, distanceHere})) return Pending{access, fence, distanceHere};
        }
        fence = std::max(fence, fenceKindOf(*event));
        isOpen = !waitsForAllLanes(*event) && !reconvergesAt(event) &&
                 !(reconvergenceCounts && syncOperationOf(*event) == SyncOperation::Converge);
      }
      if (!isOpen) continue;
      for (const BasicBlock* from : predecessors(block)) {
        const Path path{from, fence, distanceAcross(*from, *block, start, distance)};
        if (seen.insert(path).second) paths.push_back(path);
      }
    }
    return std::nullopt;
  }

  // The distance after following an edge backwards. Only the outermost loop whose back edge was crossed matters, since
  // nothing is known of the iterations of the loops inside it.
  [[nodiscard]] IterationDistance distanceAcross(const BasicBlock& from, const BasicBlock& to, const BasicBlock& later,
                                                 IterationDistance distance) const {
    const Loop* loop = facts_.loops.getLoopFor(&to);
    if (!loop || loop->getHeader() != &to || !loop->contains(&from) || !loop->contains(&later)) return distance;
    if (loop == distance.loop) return {loop, true};
    return distance.loop && distance.loop->contains(loop) ? distance : IterationDistance{loop, false};
  }

  // Whether `one` came before `other` in the source, for accesses in opposite arms of a branch. The optimiser merges
  // `if (c) *p = a; if (!c) b = *p;` into the two arms of one branch, and does the same if the read is unconditional.
  // Basic blocks keep the order of the source, except for a load that was moved up from the join into an arm.
  [[nodiscard]] bool wasWrittenBefore(const Access& one, const Access& other) const {
    const auto wasMovedUp = [](const Access& access) {
      return access.isPlain() && isa<LoadInst>(access.instruction) && access.instruction->hasOneUse() &&
             isa<PHINode>(access.instruction->user_back());
    };
    if (wasMovedUp(one) != wasMovedUp(other)) return wasMovedUp(other);
    return positions_.lookup(one.instruction->getParent()) < positions_.lookup(other.instruction->getParent());
  }

  // Collects the accesses of the blocks that `node` dominates, up to a sync point for all lanes.
  void collectArm(const DomTreeNode& node, SmallVector<const Access*>& accesses) const {
    for (const Instruction* event : events_.lookup(node.getBlock())) {
      if (waitsForAllLanes(*event)) return;
      append_range(accesses, accessesOf_.lookup(event));
    }
    for (const DomTreeNode* child : node) collectArm(*child, accesses);
  }

  void separateFromOtherArms(const Access& later) {
    const auto separates = [&](const Instruction* event) {
      return waitsForAllLanes(*event) &&
             (event->getParent() != later.instruction->getParent() || event->comesBefore(later.instruction));
    };
    for (const DomTreeNode* node = facts_.dominators[later.instruction->getParent()];
         node->getIDom() && none_of(events_.lookup(node->getBlock()), separates); node = node->getIDom()) {
      BasicBlock* fork = node->getIDom()->getBlock();
      auto* branch = dyn_cast<BranchInst>(fork->getTerminator());
      if (!branch || !facts_.divergence.instructions.contains(branch) ||
          node->getBlock()->getSinglePredecessor() != fork)
        continue;
      const unsigned side = branch->getSuccessor(0) == node->getBlock() ? 1 : 0;
      const BasicBlock* otherArm = branch->getSuccessor(side);
      const Loop* loop = facts_.loops.getLoopFor(fork);
      if (otherArm->getSinglePredecessor() != fork ||
          (loop && !(loop->contains(otherArm) && loop->contains(node->getBlock()))))
        continue;
      SmallVector<const Access*> others;
      collectArm(*facts_.dominators[otherArm], others);
      const bool follows = any_of(others, [&](const Access* earlier) {
        return (earlier->writes != later.writes || (earlier->isVolatile() && later.isVolatile())) &&
               wasWrittenBefore(*earlier, later) && !independence_.areIndependent(*earlier, later, FenceKind::None, {});
      });
      if (!follows) continue;
      conflicts_.firstSuccessors.try_emplace(branch, side);
      conflicts_.reconvergencePoints.insert(&*node->getBlock()->getFirstInsertionPt());
    }
  }

  Function& kernel_;
  const uint32_t ordering_;
  LaneIndependence independence_;
  const KernelFacts& facts_;
  DenseMap<const Instruction*, SmallVector<const Access*, 2>> accessesOf_;
  DenseMap<const BasicBlock*, SmallVector<const Instruction*>> events_;  // accesses, sync points and fences
  DenseMap<const BasicBlock*, unsigned> positions_;
  LaneConflicts conflicts_;
};

}  // namespace

LaneConflicts findLaneConflicts(Function& kernel, Level level, uint32_t ordering, const image::Image& image) {
  return ConflictSearch(kernel, level, ordering, image).run();
}

}  // namespace cocl
