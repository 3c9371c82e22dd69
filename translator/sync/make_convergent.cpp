// Each divergent sync point gets the smallest closed region around it, and regions that overlap are merged. A region is
// linearised unless it has a point with late partners. One that is scheduled instead must go on to a barrier, since
// only there may its threads wait for each other without changing what the program does.
#include "translator/sync/make_convergent.h"

#include "translator/analysis/block_order.h"
#include "translator/sync/analysis/lane_masks.h"
#include "translator/sync/analysis/late_partners.h"
#include "translator/sync/forms/resumable_form.h"
#include "translator/sync/linearize.h"
#include "translator/sync/saved_values.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

// In rising order: a region that holds others needs the most that any of them does.
enum class Treatment : uint8_t { LinearizeWarps, LinearizeBlock, ScheduleToBarrier, ScheduleToEnd };

struct TreatedRegion : ClosedRegion {
  Treatment treatment = Treatment::LinearizeBlock;

  [[nodiscard]] bool isScheduled() const { return treatment >= Treatment::ScheduleToBarrier; }
};

bool startsWith(const BasicBlock& block, uint32_t operations) { return isSyncAmong(block.front(), operations); }

class RegionPlan {
 public:
  RegionPlan(Function& kernel, const Divergence& ofBlock, const Divergence& ofWarps)
      : finder_(kernel), ofBlock_(ofBlock), ofWarps_(ofWarps) {}

  void add(CallInst& syncPoint, Treatment treatment) {
    SmallVector<BasicBlock*> blocks{syncPoint.getParent()};
    const auto serves = [&](const TreatedRegion& region) {
      return region.treatment >= treatment && region.blocks.contains(blocks.front());
    };
    if (any_of(regions, serves)) return;
    for (;;) {
      TreatedRegion region{around(blocks, treatment), treatment};
      auto* other = find_if(regions, [&](const ClosedRegion& known) { return known.overlaps(region); });
      if (other != regions.end()) {
        treatment = std::max(treatment, other->treatment);
        append_range(blocks, other->blocks);
        regions.erase(other);
      } else if (treatment == Treatment::LinearizeWarps &&
                 any_of(region.blocks, [](const BasicBlock* block) { return startsWith(*block, kBlockOperations); })) {
        treatment = Treatment::LinearizeBlock;
      } else if (!region.join && !region.isScheduled()) {
        treatment = Treatment::ScheduleToEnd;  // it has a loop that never ends
      } else {
        regions.push_back(std::move(region));
        return;
      }
    }
  }

  SmallVector<TreatedRegion, 0> regions;

 private:
  [[nodiscard]] ClosedRegion around(ArrayRef<BasicBlock*> blocks, Treatment treatment) const {
    return finder_.around(blocks, treatment == Treatment::LinearizeWarps ? ofWarps_ : ofBlock_,
                          [&](const BasicBlock& join) {
                            return treatment < Treatment::ScheduleToBarrier ||
                                   (treatment == Treatment::ScheduleToBarrier && startsWith(join, kBarriers));
                          });
  }

  const RegionFinder finder_;
  const Divergence& ofBlock_;
  const Divergence& ofWarps_;
};

void linearizeAll(Function& kernel, ArrayRef<TreatedRegion> regions, Voting voting) {
  SmallVector<AllocaInst*> variables;
  for (const TreatedRegion& region : regions) {
    if (!region.isScheduled()) append_range(variables, linearize(region, voting));
  }
  promoteAllocas(kernel, variables);
}

}  // namespace

Scheduled makeConvergent(Function& kernel, const PassContext& context, Level warps, bool onSubGroups,
                         Scheduled mostScheduled) {
  if (canSyncInPlace(collectSyncCalls(kernel), findDivergence(kernel, Level::Block))) return Scheduled::Nothing;
  if (!isReducible(kernel)) {
    if (mostScheduled == Scheduled::Everything) schedule(wholeKernel(kernel), context.library, onSubGroups);
    return Scheduled::Everything;
  }
  // The order of a branch's arms may matter to lanes in lockstep.
  if (!context.reliesOnLockstep) putEndingArmsFirst(kernel);
  splitOffAllocations(kernel);
  isolateSyncPoints(kernel);
  const Divergence ofBlock = findDivergence(kernel, Level::Block);
  const Divergence ofWarps = onSubGroups ? findDivergence(kernel, Level::Warp) : Divergence();
  RegionPlan plan(kernel, ofBlock, ofWarps);
  for (CallInst* syncPoint : findPointsWithLatePartners(kernel, warps))
    plan.add(*syncPoint, isBarrier(*syncPoint) ? Treatment::ScheduleToEnd : Treatment::ScheduleToBarrier);
  const SmallVector<CallInst*> syncPoints = collectSyncCalls(kernel);
  for (CallInst* syncPoint : syncPoints) {
    const bool byWarp = onSubGroups && isWarpOperation(syncPoint);
    if ((byWarp ? ofWarps : ofBlock).blocks.contains(syncPoint->getParent()))
      plan.add(*syncPoint, byWarp ? Treatment::LinearizeWarps : Treatment::LinearizeBlock);
  }

  const auto isScheduled = [&](CallInst* syncPoint) {
    return any_of(plan.regions, [&](const TreatedRegion& region) {
      return region.isScheduled() && region.blocks.contains(syncPoint->getParent());
    });
  };
  const size_t count = count_if(syncPoints, isScheduled);
  const Scheduled scheduled = count == 0                  ? Scheduled::Nothing
                              : count < syncPoints.size() ? Scheduled::Parts
                                                          : Scheduled::Everything;
  if (scheduled > mostScheduled) return scheduled;
  linearizeAll(kernel, plan.regions, onSubGroups ? Voting::ByWarp : Voting::ByBlock);
  for (const TreatedRegion& region : plan.regions) {
    if (region.isScheduled()) schedule(region, context.library, onSubGroups);
  }
  return scheduled;
}

void liftReconvergencePoints(Function& kernel, Level level) {
  if ((operationsUsedBy(collectSyncCalls(kernel)) & bitOf(SyncOperation::Converge)) == 0 || !isReducible(kernel))
    return;
  splitOffAllocations(kernel);
  isolateSyncPoints(kernel);
  const Divergence divergence = findDivergence(kernel, level);
  RegionPlan plan(kernel, divergence, divergence);
  for (CallInst* syncPoint : collectSyncCalls(kernel)) {
    if (divergence.blocks.contains(syncPoint->getParent())) plan.add(*syncPoint, Treatment::LinearizeBlock);
  }
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  for (const TreatedRegion& region : plan.regions) {
    for (const CallInst* syncPoint : region.syncPoints()) {
      const Loop* loop = loops.getLoopFor(syncPoint->getParent());
      if (region.isScheduled() || syncOperationOf(*syncPoint) != SyncOperation::Converge || !syncPoint->use_empty() ||
          (loop && region.blocks.contains(loop->getHeader())))
        return;
    }
  }
  linearizeAll(kernel, plan.regions, Voting::None);
}

}  // namespace cocl
