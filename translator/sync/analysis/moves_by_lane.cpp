#include "translator/sync/analysis/moves_by_lane.h"

#include "translator/analysis/address_spaces.h"
#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"
#include "translator/library/sync/sync_operation.h"
#include "translator/sync/analysis/lane_accesses.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

constexpr unsigned kDeepestIndex = 6;

bool countsThreads(const Value& value, unsigned depth = 0) {
  if (dimensionOf(value, Builtin::LocalId) == 0U) return true;
  const auto* step = dyn_cast<Instruction>(&value);
  return step && depth < kDeepestIndex && (isa<CastInst>(step) || match(step, m_AddLike(m_Value(), m_Value()))) &&
         any_of(step->operand_values(), [&](const Value* part) { return countsThreads(*part, depth + 1); });
}

bool isLaneNumber(const Instruction* instruction) {
  // PTX has a signed remainder as the number less its multiple of 32.
  const auto clearsLanes = [](const APInt& mask) { return -mask == kLanes; };
  return (match(instruction, m_And(m_Value(), m_SpecificInt(kLanes - 1))) ||
          match(instruction, m_Sub(m_Value(), m_And(m_Value(), m_CheckedInt(clearsLanes)))) ||
          match(instruction, m_IRem(m_Value(), m_SpecificInt(kLanes)))) &&
         countsThreads(*instruction->getOperand(0));
}

// The address that the instruction writes, if it copies within one array.
Value* destinationOfMove(Instruction& instruction) {
  Value* from = nullptr;
  Value* to = nullptr;
  if (auto* copy = dyn_cast<MemTransferInst>(&instruction)) {
    from = copy->getRawSource();
    to = copy->getRawDest();
  } else if (!match(&instruction, m_Store(m_Load(m_Value(from)), m_Value(to)))) {
    return nullptr;
  }
  return getUnderlyingObject(from, 0) == getUnderlyingObject(to, 0) ? to : nullptr;
}

}  // namespace

bool movesElementsByLane(Module& module) {
  SmallVector<Instruction*> own = collect(module);
  erase_if(own, [](const Instruction* one) { return one->getFunction()->hasFnAttribute(kFromLibrary); });
  if (none_of(own, isLaneNumber)) return false;
  const AddressSpaces spaces(module);
  return any_of(own, [&](Instruction* one) {
    Value* destination = destinationOfMove(*one);
    return destination && (spaces.of(*destination) & kInGlobal) != 0;
  });
}

}  // namespace cocl
