#include "translator/printer/vector_expressions.h"

#include "translator/printer/spelling.h"

namespace cocl {
namespace {

bool isTruths(const Type& type) { return type.isIntOrIntVectorTy(1); }

// The vector of signed integers of the same size, which is also what a comparison gives.
std::string signedType(const Type& type) {
  const unsigned bits = isTruths(type) ? 32 : type.getScalarSizeInBits();
  return spellSignedType(*IntegerType::get(type.getContext(), bits)) +
         utostr(cast<FixedVectorType>(type).getNumElements());
}

std::string asSigned(const Type& type, const std::string& vector) {
  return "as_" + signedType(type) + "(" + vector + ")";
}

std::string converted(const std::string& vector, const std::string& from, const std::string& to) {
  return from == to ? vector : "__builtin_convertvector(" + vector + ", " + to + ")";
}

std::string compare(const CmpInst& comparison, const std::string& left, const std::string& right) {
  const Type& type = *comparison.getOperand(0)->getType();
  const auto side = [&](const std::string& vector) {
    if (comparison.isSigned()) return asSigned(type, vector);
    return isTruths(type) ? "as_u" + signedType(type) + "(" + vector + ")" : vector;
  };
  const std::string test = isa<FCmpInst>(comparison) ? spellRealComparison(comparison.getPredicate(), left, right)
                                                     : formatv("{0} {1} {2}", side(left),
                                                               spellRelation(comparison.getPredicate()), side(right));
  return converted(test, signedType(type), signedType(*comparison.getType()));
}

std::string convert(const CastInst& conversion, const std::string& source) {
  const Type& from = *conversion.getSrcTy();
  const std::string to = spellType(*conversion.getDestTy());
  switch (conversion.getOpcode()) {
    case Instruction::BitCast: return "as_" + to + "(" + source + ")";
    case Instruction::SExt:
    case Instruction::SIToFP: return converted(asSigned(from, source), signedType(from), to);
    case Instruction::FPToSI:
      return "as_" + to + "(" + converted(source, spellType(from), signedType(*conversion.getDestTy())) + ")";
    default: break;
  }
  if (isTruths(*conversion.getDestTy())) return "-(" + converted(source, spellType(from), to) + " & 1)";
  return converted(isTruths(from) ? "-" + source : source, spellType(from), to);
}

}  // namespace

bool isVectorArithmetic(const Instruction& instruction) {
  return isa<BinaryOperator, CmpInst, CastInst, SelectInst>(instruction) &&
         instruction.getOperand(0)->getType()->isVectorTy();
}

std::string spellVectorArithmetic(const Instruction& instruction, ArrayRef<std::string> operands) {
  const Type& type = *instruction.getType();
  if (const auto* comparison = dyn_cast<CmpInst>(&instruction)) return compare(*comparison, operands[0], operands[1]);
  if (const auto* conversion = dyn_cast<CastInst>(&instruction)) return convert(*conversion, operands[0]);
  if (isa<SelectInst>(instruction)) {
    const std::string choice =
        converted(operands[0], signedType(*instruction.getOperand(0)->getType()), signedType(type));
    return formatv("{0} ? {1} : {2}", choice, operands[1], operands[2]);
  }
  const StringRef symbol = spellOperator(instruction.getOpcode());
  if (!is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr}, instruction.getOpcode()))
    return formatv("{0} {1} {2}", operands[0], symbol, operands[1]);
  return formatv("as_{0}({1} {2} {3})", spellType(type), asSigned(type, operands[0]), symbol,
                 asSigned(type, operands[1]));
}

}  // namespace cocl
