#include "translator/printer/spelling.h"

#include <llvm/ADT/StringSwitch.h>

#include <charconv>

#include "translator/ir/conventions.h"
#include "translator/ir/diagnostics.h"

namespace cocl {
namespace {

template <class Real>
std::string shortestDigits(Real value) {
  std::array<char, 32> buffer{};
  std::string digits(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string spellReal(const APFloat& value, bool isFloat) {
  // Some drivers flush a subnormal literal, or warn of it.
  if (!value.isFinite() || value.isDenormal()) {
    return formatv(isFloat ? "as_float({0:x}u)" : "as_double({0:x}ul)", value.bitcastToAPInt().getZExtValue());
  }
  const std::string digits =
      isFloat ? shortestDigits(value.convertToFloat()) + "f" : shortestDigits(value.convertToDouble());
  return value.isNegative() ? "(" + digits + ")" : digits;
}

std::string spellInteger(const APInt& value) {
  constexpr uint64_t kLargestDecimal = 99999;
  const uint64_t bits = value.getZExtValue();
  const std::string digits = bits <= kLargestDecimal ? utostr(bits) : "0x" + utohexstr(bits, true);
  switch (value.getBitWidth()) {
    case 1: return value.isZero() ? "false" : "true";
    case 8: return "(uchar)" + digits;
    case 16: return "(ushort)" + digits;
    case 32: return digits + "u";
    default: return digits + "ul";
  }
}

}  // namespace

std::string spellType(const Type& type) {
  if (const auto* vector = dyn_cast<FixedVectorType>(&type)) {
    return (type.isIntOrIntVectorTy(1) ? "int" : spellType(*vector->getElementType())) +
           utostr(vector->getNumElements());
  }
  if (type.isIntegerTy()) return type.isIntegerTy(1) ? "bool" : "u" + spellSignedType(type);
  if (type.isFloatTy()) return "float";
  if (type.isDoubleTy()) return "double";
  if (type.isVoidTy()) return "void";
  internalError("cannot spell the type " + toText(type));
}

std::string spellSignedType(const Type& type) {
  switch (type.isPointerTy() ? 64 : type.getIntegerBitWidth()) {
    case 8: return "char";
    case 16: return "short";
    case 32: return "int";
    case 64: return "long";
    default: internalError("cannot spell the type " + toText(type));
  }
}

std::string spellAccessType(const Type& type) {
  if (isThreadVectorType(&type)) return "unaligned_" + spellType(type);
  return type.isIntegerTy(1) ? "any_uchar" : "any_" + spellType(type);
}

std::string spellConstant(const Constant& constant) {
  Type& type = *constant.getType();
  if (const auto* vector = dyn_cast<FixedVectorType>(&type)) {
    std::vector<std::string> elements;
    for (const unsigned index : seq(vector->getNumElements())) {
      const Constant& element = *constant.getAggregateElement(index);
      elements.push_back(!type.isIntOrIntVectorTy(1) ? spellConstant(element) : element.isOneValue() ? "-1" : "0");
    }
    if (isThreadVectorType(&type) && all_equal(elements)) elements.resize(1);
    return "((" + spellType(type) + ")(" + join(elements, ", ") + "))";
  }
  if (isa<UndefValue>(constant)) return spellConstant(*Constant::getNullValue(&type));
  if (const auto* integer = dyn_cast<ConstantInt>(&constant)) return spellInteger(integer->getValue());
  if (const auto* real = dyn_cast<ConstantFP>(&constant)) return spellReal(real->getValueAPF(), type.isFloatTy());
  internalError("cannot spell the constant", &constant);
}

StringRef spellOperator(unsigned opcode) {
  switch (opcode) {
    case Instruction::Add:
    case Instruction::FAdd: return "+";
    case Instruction::Sub:
    case Instruction::FSub: return "-";
    case Instruction::Mul:
    case Instruction::FMul: return "*";
    case Instruction::UDiv:
    case Instruction::SDiv:
    case Instruction::FDiv: return "/";
    case Instruction::URem:
    case Instruction::SRem: return "%";
    case Instruction::Shl: return "<<";
    case Instruction::LShr:
    case Instruction::AShr: return ">>";
    case Instruction::And: return "&";
    case Instruction::Or: return "|";
    case Instruction::Xor: return "^";
    default: internalError(Twine("cannot spell ") + Instruction::getOpcodeName(opcode));
  }
}

StringRef spellRelation(CmpInst::Predicate predicate) {
  const StringRef name = CmpInst::getPredicateName(predicate).take_back(2);
  return StringSwitch<StringRef>(name)
      .Case("eq", "==")
      .Case("ne", "!=")
      .Case("lt", "<")
      .Case("le", "<=")
      .Case("gt", ">")
      .Default(">=");
}

// C has the ordered relations, and unordered inequality. Most others are the negation of one of those.
std::string spellRealComparison(CmpInst::Predicate predicate, const std::string& left, const std::string& right) {
  const bool negated = predicate != CmpInst::FCMP_UNE && CmpInst::isUnordered(predicate);
  if (negated) predicate = CmpInst::getInversePredicate(predicate);
  std::string test;
  switch (predicate) {
    case CmpInst::FCMP_FALSE: return formatv("{0} < {0}", left);
    case CmpInst::FCMP_TRUE: return formatv("!({0} < {0})", left);
    case CmpInst::FCMP_ORD: test = formatv("({0} == {0}) & ({1} == {1})", left, right); break;
    case CmpInst::FCMP_ONE: test = formatv("({0} < {1}) | ({0} > {1})", left, right); break;
    default: test = formatv("{0} {1} {2}", left, spellRelation(predicate), right);
  }
  return negated ? "!(" + test + ")" : test;
}

std::string spellStringLiteral(StringRef text) {
  std::string literal;
  raw_string_ostream(literal).write_escaped(text);
  return '"' + literal + '"';
}

}  // namespace cocl
