// C++ leaves a shift by the width or more undefined. NVIDIA's hardware shifts all the bits out, and CUDA code such as
// `(1u << n) - 1` relies on it, whereas OpenCL C takes the amount modulo the width. So each shift gets NVIDIA's meaning
// before the optimiser can assume another. The optimiser removes the test wherever it knows the amount.
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool hasPtxWidth(const Value& value) { return value.getType()->isIntegerTy(32) || value.getType()->isIntegerTy(64); }

Value* clamped(BinaryOperator& shift) {
  IRBuilder<> builder(&shift);
  Value* value = shift.getOperand(0);
  Value* amount = shift.getOperand(1);
  Value* largest = ConstantInt::get(shift.getType(), shift.getType()->getIntegerBitWidth() - 1);
  if (shift.getOpcode() == Instruction::AShr)
    return builder.CreateAShr(value, builder.CreateBinaryIntrinsic(Intrinsic::umin, amount, largest));
  Value* fits = builder.CreateICmpULE(amount, largest);
  return builder.CreateSelect(fits, builder.CreateBinOp(shift.getOpcode(), value, amount),
                              ConstantInt::get(shift.getType(), 0));
}

struct PtxShift {
  StringRef operation;
  Value* value = nullptr;
  Value* amount = nullptr;
};

// Recognises what the optimiser makes of `clamped` at 32 bits.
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

void clampShifts(Module& module, PassContext& /*context*/) {
  for (BinaryOperator* shift : collect<BinaryOperator>(module)) {
    if (shift->isShift() && hasPtxWidth(*shift) && !isa<Constant>(shift->getOperand(1)))
      replace(*shift, clamped(*shift));
  }
}

void usePtxShifts(Module& module, PassContext& context) {
  for (Instruction* instruction : collect(module)) {
    const auto shift = matchClamped(*instruction);
    if (!shift || !context.profile.isNvidia()) continue;
    IRBuilder<> builder(instruction);
    replace(*instruction, callPtx(builder, instruction->getType(), shift->operation + " $0, $1, $2;", "=r,r,r",
                                  {shift->value, shift->amount}));
  }
}

}  // namespace cocl
