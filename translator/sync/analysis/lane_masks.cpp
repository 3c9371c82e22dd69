#include "translator/sync/analysis/lane_masks.h"

#include "translator/library/sync/sync_operation.h"
#include "translator/sync/sync_calls.h"

namespace cocl {

// Lanes that name each other then have the same mask. The masks of cooperative groups' tiles do.
bool LaneMasks::partitionsEveryWarp(const Value& mask) {
  const ArrayRef<uint64_t> all = values_.of(mask);
  for (size_t first = 0; first < all.size(); first += kLanes) {
    const ArrayRef<uint64_t> masks = all.drop_front(first).take_front(kLanes);
    for (const auto [lane, own] : enumerate(masks)) {
      for (const auto [other, theirs] : enumerate(masks)) {
        if ((own >> lane & own >> other & 1) != 0 && own != theirs) return false;
      }
    }
  }
  return !all.empty();
}

// `assumed` holds the masks whose proof is done or in progress.
bool LaneMasks::agrees(const Value& mask, SmallPtrSetImpl<const Value*>& assumed) {
  const auto* instruction = dyn_cast<Instruction>(&mask);
  if (!instruction || !divergence_.instructions.contains(instruction) || !assumed.insert(&mask).second) return true;
  if (divergence_.blocks.contains(instruction->getParent())) return partitionsEveryWarp(mask);
  const auto operandAgrees = [&](const Value* operand) { return agrees(*operand, assumed); };
  if (const auto operation = syncOperationOf(mask)) {
    return operation == SyncOperation::Converge ||
           (is_contained({SyncOperation::Ballot, SyncOperation::Match}, *operation) &&
            operandAgrees(instruction->getOperand(1)));
  }
  if (const auto* phi = dyn_cast<PHINode>(&mask)) {
    return none_of(phi->blocks(), [&](const BasicBlock* from) { return divergence_.blocks.contains(from); }) &&
           all_of(phi->incoming_values(), operandAgrees);
  }
  // The intersection of two partitions of a warp is again a partition.
  return partitionsEveryWarp(mask) ||
         (instruction->getOpcode() == Instruction::And && all_of(instruction->operand_values(), operandAgrees));
}

bool LaneMasks::agrees(const Value& mask) {
  if (const auto known = agreement_.find(&mask); known != agreement_.end()) return known->second;
  SmallPtrSet<const Value*, 16> assumed;
  return agreement_[&mask] = agrees(mask, assumed);
}

uint32_t LaneMasks::tileOf(const Value& mask) {
  const ArrayRef<uint64_t> masks = values_.of(mask);
  if (masks.empty()) return kLanes;
  uint32_t distances = 0;  // has each bit in which the numbers of two partners differ
  for (const auto [rank, own] : enumerate(masks)) {
    const uint32_t lane = rank % kLanes;
    if ((own >> lane & 1) != 0) distances |= (lane ^ countr_zero(own)) | (lane ^ Log2_64(own));
  }
  return NextPowerOf2(distances);
}

bool canSyncInPlace(ArrayRef<CallInst*> syncPoints, const Divergence& divergence) {
  if (syncPoints.empty()) return true;
  LaneMasks masks(*syncPoints.front()->getFunction(), divergence);
  return divergence.areConvergent(syncPoints) && all_of(syncPoints, [&](CallInst* syncPoint) {
           return !isSyncAmong(*syncPoint, kMaskedOperations) || masks.agrees(*syncPoint->getArgOperand(1));
         });
}

}  // namespace cocl
