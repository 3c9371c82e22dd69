// Much CUDA code lets the lanes of a warp exchange values through memory without a wait:
//
//   tile[x][0] = a;  b = tile[0][x];
//
// CUDA no longer promises that this works, but NVIDIA's hardware still makes it work. So from each access this walks
// back as far as the waits, and asks of every access on the way whether the two are provably independent. If not, the
// lanes meet between them, at the cheapest place that parts the two.
#include "translator/sync/analysis/lane_conflicts.h"

#include <set>

#include "translator/sync/analysis/lane_independence.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// An access that another lane may still have to make, and what lies between it and the later one.
struct Pending {
  const Access* access;
  FenceKind fence;
  Rounds rounds;
  bool operator==(const Pending&) const = default;
};

class ConflictSearch {
 public:
  ConflictSearch(Function& kernel, Level level, const image::Image& image)
      : kernel_(kernel), independence_(kernel, level, image), facts_(independence_.facts()) {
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
          separateFromOtherWays(*access);
        }
      }
    }
    return std::move(conflicts_);
  }

 private:
  void separateFromEarlier(const Access& later) {
    while (const auto conflict = findPending(later, [&](const Pending& earlier) {
             return !independence_.areIndependent(*earlier.access, later, earlier.fence, earlier.rounds);
           })) {
      conflicts_.meetings.insert(cheapestPlaceAfter(*conflict, later));
    }
  }

  // A meeting outside branches and loops lets the kernel keep a cheap form of waiting.
  Instruction* cheapestPlaceAfter(const Pending& earlier, const Access& later) {
    const auto costOf = [&](const Instruction* place) {
      return std::pair(facts_.divergence.blocks.contains(place->getParent()),
                       facts_.loops.getLoopDepth(place->getParent()));
    };
    Instruction* best = later.instruction;
    for (const DomTreeNode* node = facts_.dominators[best->getParent()]->getIDom(); node; node = node->getIDom()) {
      Instruction* place = node->getBlock()->getTerminator();
      if (costOf(place) >= costOf(best) || !conflicts_.meetings.insert(place)) continue;
      const bool parts = !findPending(later, [&](const Pending& other) { return other == earlier; });
      conflicts_.meetings.pop_back();
      if (!parts) break;
      best = place;
    }
    return best;
  }

  // A meeting that some lanes skip orders nothing for them.
  [[nodiscard]] bool isOnEveryWay(const BasicBlock& meeting, const BasicBlock& later) const {
    const Loop* loop = facts_.loops.getLoopFor(&meeting);
    return !facts_.divergence.blocks.contains(&meeting) ||
           (facts_.dominators.dominates(&meeting, &later) && (!loop || loop->contains(&later)));
  }

  static bool waitsForAllLanes(const Instruction& event) {
    return isBarrier(event) || (isSyncAmong(event, kMaskedOperations) &&
                                PatternMatch::match(event.getOperand(1), PatternMatch::m_AllOnes()));
  }

  struct Way {
    const BasicBlock* block;
    FenceKind fence;
    Rounds rounds;
    auto operator<=>(const Way&) const = default;
  };

  // The nearest that passes the test.
  std::optional<Pending> findPending(const Access& later, function_ref<bool(const Pending&)> test) const {
    const BasicBlock& start = *later.instruction->getParent();
    if (conflicts_.meetings.contains(later.instruction)) return std::nullopt;
    SmallVector<Way> ways{{&start, FenceKind::None, {}}};
    std::set<Way> seen;
    for (size_t next = 0; next < ways.size(); ++next) {
      auto [block, fence, rounds] = ways[next];
      const bool meetingsCount = isOnEveryWay(*block, start);
      const auto meetsAt = [&](const Instruction* place) {
        return meetingsCount && conflicts_.meetings.contains(const_cast<Instruction*>(place));  // NOLINT(*-const-cast)
      };
      bool isOpen = next == 0 || !meetsAt(block->getTerminator());
      const auto found = events_.find(block);
      ArrayRef<const Instruction*> events = found == events_.end() ? ArrayRef<const Instruction*>() : found->second;
      if (next == 0) events = events.take_until([&](const Instruction* event) { return event == later.instruction; });
      for (const Instruction* event : reverse(events)) {
        if (!isOpen) break;
        const Rounds apart = rounds.loop && rounds.loop->contains(block) ? rounds : Rounds();
        for (const Access* access : accessesOf_.lookup(event)) {
          if (test({access, fence, apart})) return Pending{access, fence, apart};
        }
        fence = std::max(fence, fenceKindOf(*event));
        isOpen = !waitsForAllLanes(*event) && !meetsAt(event) &&
                 !(meetingsCount && syncOperationOf(*event) == SyncOperation::Converge);
      }
      if (!isOpen) continue;
      for (const BasicBlock* from : predecessors(block)) {
        const Way way{from, fence, roundsAcross(*from, *block, start, rounds)};
        if (seen.insert(way).second) ways.push_back(way);
      }
    }
    return std::nullopt;
  }

  // Only the outermost loop that was repeated matters: nothing is known of the rounds of those inside it.
  [[nodiscard]] Rounds roundsAcross(const BasicBlock& from, const BasicBlock& to, const BasicBlock& later,
                                    Rounds rounds) const {
    const Loop* loop = facts_.loops.getLoopFor(&to);
    if (!loop || loop->getHeader() != &to || !loop->contains(&from) || !loop->contains(&later)) return rounds;
    if (loop == rounds.loop) return {loop, true};
    return rounds.loop && rounds.loop->contains(loop) ? rounds : Rounds{loop, false};
  }

  // The optimiser turns `if (c) *p = a; if (!c) b = *p;` into the two ways of one branch, and so it does without the
  // second `if`. The blocks keep the order of the source, except for a load that it has taken out of their join.
  [[nodiscard]] bool wasWrittenBefore(const Access& one, const Access& other) const {
    const auto wasMovedUp = [](const Access& access) {
      return access.isPlain() && isa<LoadInst>(access.instruction) && access.instruction->hasOneUse() &&
             isa<PHINode>(access.instruction->user_back());
    };
    if (wasMovedUp(one) != wasMovedUp(other)) return wasMovedUp(other);
    return positions_.lookup(one.instruction->getParent()) < positions_.lookup(other.instruction->getParent());
  }

  // Those of the blocks that it dominates, as far as a wait for all lanes.
  void collectWay(const DomTreeNode& node, SmallVector<const Access*>& accesses) const {
    for (const Instruction* event : events_.lookup(node.getBlock())) {
      if (waitsForAllLanes(*event)) return;
      append_range(accesses, accessesOf_.lookup(event));
    }
    for (const DomTreeNode* child : node) collectWay(*child, accesses);
  }

  void separateFromOtherWays(const Access& later) {
    const auto parts = [&](const Instruction* event) {
      return waitsForAllLanes(*event) &&
             (event->getParent() != later.instruction->getParent() || event->comesBefore(later.instruction));
    };
    for (const DomTreeNode* node = facts_.dominators[later.instruction->getParent()];
         node->getIDom() && none_of(events_.lookup(node->getBlock()), parts); node = node->getIDom()) {
      BasicBlock* fork = node->getIDom()->getBlock();
      auto* branch = dyn_cast<BranchInst>(fork->getTerminator());
      if (!branch || !facts_.divergence.instructions.contains(branch) ||
          node->getBlock()->getSinglePredecessor() != fork)
        continue;
      const unsigned side = branch->getSuccessor(0) == node->getBlock() ? 1 : 0;
      const BasicBlock* otherWay = branch->getSuccessor(side);
      const Loop* loop = facts_.loops.getLoopFor(fork);
      if (otherWay->getSinglePredecessor() != fork ||
          (loop && !(loop->contains(otherWay) && loop->contains(node->getBlock()))))
        continue;
      SmallVector<const Access*> others;
      collectWay(*facts_.dominators[otherWay], others);
      const bool follows = any_of(others, [&](const Access* earlier) {
        return (earlier->writes != later.writes || (earlier->isVolatile() && later.isVolatile())) &&
               wasWrittenBefore(*earlier, later) && !independence_.areIndependent(*earlier, later, FenceKind::None, {});
      });
      if (!follows) continue;
      conflicts_.firstWays.try_emplace(branch, side);
      conflicts_.meetings.insert(&*node->getBlock()->getFirstInsertionPt());
    }
  }

  Function& kernel_;
  LaneIndependence independence_;
  const KernelFacts& facts_;
  DenseMap<const Instruction*, SmallVector<const Access*, 2>> accessesOf_;
  DenseMap<const BasicBlock*, SmallVector<const Instruction*>> events_;  // its accesses, waits and fences
  DenseMap<const BasicBlock*, unsigned> positions_;
  LaneConflicts conflicts_;
};

}  // namespace

LaneConflicts findLaneConflicts(Function& kernel, Level level, const image::Image& image) {
  return ConflictSearch(kernel, level, image).run();
}

}  // namespace cocl
