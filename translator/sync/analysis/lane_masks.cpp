#include "translator/sync/analysis/lane_masks.h"

#include <llvm/Analysis/ConstantFolding.h>

#include "translator/library/sync/sync_operation.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

constexpr unsigned kDeepestValue = 16;

// Recognises `x + blockDim.x * (y + ...)`, the linear number of a thread in a block of any shape.
bool isThreadRank(const Value& value) {
  const Value* x = nullptr;
  const Value* one = nullptr;
  const Value* other = nullptr;
  if (!match(&value, m_c_Add(m_Mul(m_Value(one), m_Value(other)), m_Value(x))) ||
      dimensionOf(*x, Builtin::LocalId) != 0U)
    return false;
  if (dimensionOf(*one, Builtin::LocalSize) == 0U) std::swap(one, other);
  const auto isY = [](const Value* part) { return dimensionOf(*part, Builtin::LocalId) == 1U; };
  return dimensionOf(*other, Builtin::LocalSize) == 0U &&
         (isY(one) || (match(one, m_Add(m_Value(), m_Value())) && any_of(cast<User>(one)->operand_values(), isY)));
}

// Evaluates the value for the thread of this rank. Returns null if it depends on anything else.
Constant* valueInThread(Value& value, unsigned rank, unsigned depth = 0) {
  auto* instruction = dyn_cast<Instruction>(&value);
  if (!instruction) return dyn_cast<Constant>(&value);
  if (isThreadRank(value) || dimensionOf(value, Builtin::LocalId) == 0U) return ConstantInt::get(value.getType(), rank);
  if (depth > kDeepestValue || !isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst, IntrinsicInst>(value))
    return nullptr;
  SmallVector<Constant*> operands;
  for (Value* operand : instruction->operand_values()) {
    if (!operands.emplace_back(valueInThread(*operand, rank, depth + 1))) return nullptr;
  }
  return ConstantFoldInstOperands(instruction, operands, instruction->getDataLayout());
}

// Whether the mask partitions every warp, so that lanes which name each other have the same mask. The masks of
// cooperative groups' tiles do.
bool partitionsEveryWarp(Value& mask) {
  for (unsigned first = 0; first < kLargestBlock; first += kLanes) {
    std::array<uint64_t, kLanes> masks{};
    for (auto [lane, own] : enumerate(masks)) {
      const auto* known = dyn_cast_or_null<ConstantInt>(valueInThread(mask, first + lane));
      if (!known) return false;
      own = known->getZExtValue();
    }
    for (const auto [lane, own] : enumerate(masks)) {
      for (const auto [other, theirs] : enumerate(masks)) {
        if ((own >> lane & own >> other & 1) != 0 && own != theirs) return false;
      }
    }
  }
  return true;
}

// `assumed` holds the masks that are known to agree, or whose proof is in progress.
bool agrees(Value& mask, const Divergence& divergence, SmallPtrSetImpl<const Value*>& assumed) {
  auto* instruction = dyn_cast<Instruction>(&mask);
  if (!instruction || !divergence.instructions.contains(instruction) || !assumed.insert(&mask).second) return true;
  if (divergence.blocks.contains(instruction->getParent())) return partitionsEveryWarp(mask);
  const auto operandAgrees = [&](Value* operand) { return agrees(*operand, divergence, assumed); };
  if (const auto operation = syncOperationOf(mask)) {
    return operation == SyncOperation::Converge ||
           (is_contained({SyncOperation::Ballot, SyncOperation::Match}, *operation) &&
            operandAgrees(instruction->getOperand(1)));
  }
  if (const auto* phi = dyn_cast<PHINode>(&mask)) {
    return none_of(phi->blocks(), [&](const BasicBlock* from) { return divergence.blocks.contains(from); }) &&
           all_of(phi->incoming_values(), operandAgrees);
  }
  // The intersection of two partitions of a warp is again a partition.
  return partitionsEveryWarp(mask) ||
         (instruction->getOpcode() == Instruction::And && all_of(instruction->operand_values(), operandAgrees));
}

}  // namespace

bool canSyncInPlace(ArrayRef<CallInst*> syncPoints, const Divergence& divergence) {
  SmallPtrSet<const Value*, 16> assumed;
  return divergence.areConvergent(syncPoints) && all_of(syncPoints, [&](CallInst* syncPoint) {
           return !isSyncAmong(*syncPoint, kMaskedOperations) ||
                  agrees(*syncPoint->getArgOperand(1), divergence, assumed);
         });
}

}  // namespace cocl
