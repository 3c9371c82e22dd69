// A PTX shift already gives what clamp-shifts spells out with a test, so with `target.ptx` one instruction replaces the
// shift and the test.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

struct PtxShift {
  StringRef operation;
  Value* value = nullptr;
  Value* amount = nullptr;
};

// Recognises what the optimiser makes of a clamped shift at 32 bits.
std::optional<PtxShift> matchClamped(Instruction& instruction) {
  using namespace PatternMatch;  // NOLINT(google-build-using-namespace)
  PtxShift found;
  if (!instruction.getType()->isIntegerTy(32)) return std::nullopt;
  if (match(&instruction, m_AShr(m_Value(found.value), m_UMin(m_Value(found.amount), m_SpecificInt(31))))) {
    found.operation = "shr.s32";
    return found;
  }
  Value* shift = nullptr;
  const auto fits = m_SpecificICmp(CmpInst::ICMP_ULT, m_Value(found.amount), m_SpecificInt(32));
  if (!match(&instruction, m_Select(fits, m_Value(shift), m_Zero())) ||
      !match(shift, m_LogicalShift(m_Value(found.value), m_Specific(found.amount)))) {
    return std::nullopt;
  }
  found.operation = Operator::getOpcode(shift) == Instruction::Shl ? "shl.b32" : "shr.u32";
  return found;
}

}  // namespace

void usePtxShifts(Module& module, PassContext& context) {
  if (!context.target.ptx) return;
  for (Instruction* instruction : collect(module)) {
    const auto shift = matchClamped(*instruction);
    if (!shift) continue;
    IRBuilder<> builder(instruction);
    replace(*instruction, callPtx(builder, instruction->getType(), shift->operation + " $0, $1, $2;", "=r,r,r",
                                  {shift->value, shift->amount}));
  }
}

}  // namespace cocl
