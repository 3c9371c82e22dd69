#include "translator/analysis/address_origins.h"

#include <llvm/Support/KnownBits.h>

#include "translator/ir/conventions.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

// Code aligns addresses to no more than this, and so few bits of one are no address.
constexpr uint64_t kLowBits = 4095;

bool mayHoldAddress(const Type& type) { return type.isIntegerTy(32) || type.isIntegerTy(64); }
bool holdsAddress(Origin origin) { return origin >= Origin::Generic; }
Origin ofUnknownBits(const Type& type) { return type.isIntegerTy(64) ? Origin::Candidate : Origin::Number; }

// A compiler that runs with the program may write an address as a constant.
bool isLargeConstant(const Value& value) {
  const auto* constant = dyn_cast<ConstantInt>(&value);
  return constant && !constant->getValue().isSignedIntN(32);
}

// Scaling makes an index, unless it only rounds a value down, or joins the two halves of one.
bool scalesIndex(const Instruction& instruction) {
  const Value* factor = nullptr;
  if (!instruction.isBinaryOp() || match(&instruction, m_Shl(m_Value(), m_SpecificInt(32)))) return false;
  if (match(&instruction, m_Shl(m_Shr(m_Value(), m_Value(factor)), m_Deferred(factor)))) return false;
  if (match(&instruction, m_Mul(m_UDiv(m_Value(), m_Value(factor)), m_Deferred(factor)))) return false;
  return is_contained({Instruction::Shl, Instruction::Mul}, instruction.getOpcode());
}

}  // namespace

AddressOrigins::AddressOrigins(Function& function) {
  SmallVector<const Instruction*> integers;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    for (const Instruction& instruction : *block) {
      if (mayHoldAddress(*instruction.getType())) integers.push_back(&instruction);
    }
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Instruction* integer : integers) {
      const Fact old = factOf(*integer), grown = join(old, transfer(*integer), *integer->getType());
      facts_[integer] = grown;
      changed |= grown != old;
    }
  }
}

AddressOrigins::Fact AddressOrigins::factOf(const Value& value) const {
  if (!mayHoldAddress(*value.getType()) || isa<ConstantInt>(value)) return {Origin::Number};
  if (isa<Instruction>(value)) return facts_.lookup(&value);
  if (isa<Argument>(value)) return {ofUnknownBits(*value.getType())};
  return {isa<UndefValue>(value) ? Origin::Unset : Origin::Mixed};
}

// A whole generic address may also be null, or come from memory, since a pointer can be made of those.
AddressOrigins::Fact AddressOrigins::join(Fact first, Fact second, const Type& type) {
  const auto [lesser, greater] = std::minmax(first.origin, second.origin);
  const bool agree = lesser == greater || lesser == Origin::Unset || !holdsAddress(greater) ||
                     (greater == Origin::Generic && type.isIntegerTy(64));
  return {agree ? greater : Origin::Mixed, std::min(first.alignedBits, second.alignedBits)};
}

bool AddressOrigins::adds(const Instruction& operation) {
  if (operation.getOpcode() != Instruction::Or) return operation.getOpcode() == Instruction::Add;
  return cast<PossiblyDisjointInst>(operation).isDisjoint() ||
         haveNoCommonBitsSet(operation.getOperand(0), operation.getOperand(1), operation.getDataLayout());
}

uint64_t AddressOrigins::bitsChangedBy(const Instruction& operation, const Value& operand) {
  const KnownBits known = computeKnownBits(&operand, operation.getDataLayout());
  return maskTrailingOnes<uint64_t>(
      (operation.getOpcode() == Instruction::And ? ~known.One : ~known.Zero).getActiveBits());
}

std::optional<unsigned> AddressOrigins::baseOperandOf(const Instruction& operation) const {
  const auto rankOf = [&](unsigned index) {
    const Value& operand = *operation.getOperand(index);
    return isLargeConstant(operand) ? Origin::Candidate : std::max(of(operand), Origin::Number);
  };
  const Origin first = rankOf(0), second = rankOf(1);
  if (first == second || holdsAddress(std::min(first, second))) return std::nullopt;
  if (second > first && operation.getOpcode() == Instruction::Sub) return std::nullopt;
  return first > second ? 0 : 1;
}

AddressOrigins::Fact AddressOrigins::transfer(const Instruction& instruction) const {
  const Type& type = *instruction.getType();
  switch (instruction.getOpcode()) {
    case Instruction::PtrToInt: {
      const unsigned space = cast<PtrToIntInst>(instruction).getPointerAddressSpace();
      if (space != kGenericSpace && space != kSharedSpace) return {Origin::Mixed};
      const unsigned aligned =
          computeKnownBits(instruction.getOperand(0), instruction.getDataLayout()).countMinTrailingZeros();
      return {space == kSharedSpace ? Origin::Shared : Origin::Generic, static_cast<uint8_t>(aligned)};
    }
    case Instruction::PHI:
    case Instruction::Select: {
      Fact joined;
      for (const Value* choice : drop_begin(instruction.operand_values(), isa<SelectInst>(instruction) ? 1 : 0))
        joined = join(joined, factOf(*choice), type);
      return joined;
    }
    case Instruction::Freeze: return factOf(*instruction.getOperand(0));
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::SExt: {
      const Fact operand = factOf(*instruction.getOperand(0));
      if (!holdsAddress(operand.origin)) return {Origin::Number};
      if (operand.origin != Origin::Generic) return operand;
      // A generic pointer has no offset of its own, so its alignment is not its base's.
      return isa<TruncInst>(instruction)
                 ? Fact{Origin::Generic,
                        static_cast<uint8_t>(
                            computeKnownBits(&instruction, instruction.getDataLayout()).countMinTrailingZeros())}
                 : Fact{Origin::Mixed};
    }
    case Instruction::Add:
    case Instruction::Sub: return ofSum(instruction);
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor: return adds(instruction) ? ofSum(instruction) : ofLogic(instruction);
    default: return ofAnyOther(instruction);
  }
}

AddressOrigins::Fact AddressOrigins::ofSum(const Instruction& operation) const {
  const auto [lesser, greater] = std::minmax({of(*operation.getOperand(0)), of(*operation.getOperand(1))});
  if (!holdsAddress(greater)) {
    if (any_of(operation.operand_values(), [](const Value* term) { return isLargeConstant(*term); }))
      return {Origin::Candidate};
    return {lesser == Origin::Unset && operation.getOpcode() != Instruction::Or ? lesser : greater};
  }
  const std::optional<unsigned> base = baseOperandOf(operation);
  return base ? factOf(*operation.getOperand(*base)) : Fact{Origin::Mixed};
}

// An operation on the low bits of an address, as in aligning or swizzling it, leaves it in its object.
AddressOrigins::Fact AddressOrigins::ofLogic(const Instruction& operation) const {
  const APInt* mask = nullptr;
  if (match(&operation, m_c_And(m_Value(), m_APInt(mask))) && mask->ule(kLowBits)) return {Origin::Number};
  const std::optional<unsigned> base = baseOperandOf(operation);
  const Fact address = base ? factOf(*operation.getOperand(*base)) : Fact();
  if (!base || !isBased(address.origin)) return ofAnyOther(operation);
  const uint64_t changed = bitsChangedBy(operation, *operation.getOperand(1 - *base));
  const bool isWhole = address.origin == Origin::Generic && operation.getType()->isIntegerTy(64);
  return changed <= (isWhole ? kLowBits : maskTrailingOnes<uint64_t>(address.alignedBits)) ? address
                                                                                           : Fact{Origin::Mixed};
}

AddressOrigins::Fact AddressOrigins::ofAnyOther(const Instruction& instruction) const {
  const Origin unknown = ofUnknownBits(*instruction.getType());
  const auto* call = dyn_cast<CallInst>(&instruction);
  // These give what memory holds, and not the address that they are given.
  if (call ? call->isInlineAsm() && call->mayReadFromMemory() : instruction.mayReadFromMemory()) return {unknown};
  Origin greatest = Origin::Number;
  for (const Value* operand : instruction.operand_values()) greatest = std::max(greatest, of(*operand));
  if (holdsAddress(greatest)) return {Origin::Mixed};
  if (scalesIndex(instruction)) return {Origin::Number};
  const bool computes = (instruction.isBinaryOp() && !match(&instruction, m_Shl(m_Value(), m_SpecificInt(32)))) ||
                        isa<MinMaxIntrinsic>(instruction);
  return {computes ? greatest : unknown};
}

}  // namespace cocl
