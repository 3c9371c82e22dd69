#include "translator/printer/statement_printer.h"

#include "translator/ir/conventions.h"
#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"
#include "translator/printer/spelling.h"
#include "translator/printer/vector_expressions.h"

namespace cocl {
namespace {

constexpr unsigned kDeepestExpression = 6;
constexpr size_t kVariablesInALine = 16;

bool canBeWrittenAtItsUse(const Instruction& instruction) {
  if (!instruction.hasOneUse()) return false;
  const auto* user = cast<Instruction>(instruction.user_back());
  if (user->getParent() != instruction.getParent() || isa<PHINode>(user)) return false;
  // A product stays in a statement of its own, or the driver could contract it with a sum.
  return instruction.getOpcode() != Instruction::FMul &&
         isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, GetElementPtrInst, ExtractElementInst,
             InsertElementInst>(instruction);
}

bool isNarrow(const Type& type) { return type.isIntegerTy() && type.getIntegerBitWidth() < 32; }

// Gives an integer expression, computed in any type, the type of an IR value.
std::string castTo(const Type& type, const std::string& integer) {
  return type.isIntegerTy(1) ? "(" + integer + ") & 1" : "(" + spellType(type) + ")(" + integer + ")";
}

// Replaces each $N or ${N} with what `argument` gives, and $$ with $.
std::string substitute(StringRef text, function_ref<std::string(unsigned)> argument) {
  std::string result;
  while (!text.empty()) {
    unsigned index = 0;
    if (text.consume_front("$$")) {
      result += '$';
    } else if (text.consume_front("$")) {
      const bool braced = text.consume_front("{");
      if (text.consumeInteger(10, index) || (braced && !text.consume_front("}")))
        internalError("a malformed placeholder before " + text);
      result += argument(index);
    } else {
      result += text.front();
      text = text.drop_front();
    }
  }
  return result;
}

}  // namespace

StringRef ProgramNames::spaceName(unsigned space) const {
  if (space == kPrivateSpace) return "private";
  if (space == kConstantSpace) return "constant";
  return space == kSharedSpace && !spills ? "local" : "global";
}

std::string ProgramNames::typeName(const Type& type) const {
  if (!type.isPointerTy()) return spellType(type);
  const unsigned space = type.getPointerAddressSpace();
  return space == kTaggedSpace ? "ulong" : (spaceName(space) + " char*").str();
}

StatementPrinter::StatementPrinter(const Function& function, ProgramNames& program) : program_(program) {
  DenseMap<const Value*, unsigned> depths;
  for (const Instruction& instruction : instructions(function)) name(instruction, depths);
}

void StatementPrinter::name(const Instruction& instruction, DenseMap<const Value*, unsigned>& depths) {
  const Type& type = *instruction.getType();
  if (const auto* array = dyn_cast<AllocaInst>(&instruction)) {
    names_[array] = "private" + utostr(arrays_.size());
    arrays_.push_back(formatv("char {0}[{1}] __attribute__((aligned({2})));", names_[array],
                              std::max<uint64_t>(bytesOf(*array), 1), array->getAlign().value()));
  } else if (type.isStructTy()) {
    for (const Type* field : type.subtypes()) results_[&instruction].push_back(newVariable(*field));
  } else if (!type.isVoidTy()) {
    unsigned depth = 0;
    for (const Value* used : instruction.operand_values()) depth = std::max(depth, depths.lookup(used));
    if (canBeWrittenAtItsUse(instruction) && depth < kDeepestExpression) {
      depths[&instruction] = depth + 1;
    } else {
      names_[&instruction] = newVariable(type);
    }
  }
}

std::string StatementPrinter::newVariable(const Type& type) {
  return variablesByType_[program_.typeName(type)].emplace_back("v" + utostr(variableCount_++));
}

std::vector<std::string> StatementPrinter::declarations() const {
  std::vector<std::string> lines = arrays_;
  for (const auto& [type, variables] : variablesByType_) {
    const bool isPointer = type.ends_with("*");
    for (ArrayRef<std::string> rest = variables; !rest.empty();
         rest = rest.drop_front(std::min(rest.size(), kVariablesInALine))) {
      lines.push_back(type + " " + join(rest.take_front(kVariablesInALine), isPointer ? ", *" : ", ") + ";");
    }
  }
  return lines;
}

std::string StatementPrinter::statement(const Instruction& instruction) {
  if (isa<PHINode, AllocaInst>(instruction)) return "";
  if (isa<StoreInst>(instruction)) return memory(instruction) + " = " + expression(*instruction.getOperand(0)) + ";";
  if (const auto* call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm()) return ptx(*call);
  if (const auto* results = dyn_cast<StructType>(instruction.getType())) {
    // The expression of such a built-in is a vector.
    std::string text = formatv("{{ {0}{1} all = {2};", spellType(*results->getElementType(0)),
                               results->getNumElements(), compute(instruction));
    for (const auto [index, name] : enumerate(results_[&instruction])) text += formatv(" {0} = all.s{1};", name, index);
    return text + " }";
  }
  if (instruction.getType()->isVoidTy()) return compute(instruction) + ";";
  const auto variable = names_.find(&instruction);
  return variable == names_.end() ? "" : variable->second + " = " + compute(instruction) + ";";
}

std::vector<std::string> StatementPrinter::edgeAssignments(const BasicBlock& from, const BasicBlock& to) {
  std::vector<std::string> saves;
  std::vector<std::string> assignments;
  for (const PHINode& phi : to.phis()) {
    const Value* incoming = phi.getIncomingValueForBlock(&from);
    if (incoming == &phi) continue;
    std::string source = expression(*incoming);
    if (const auto* other = dyn_cast<PHINode>(incoming);
        other && other->getParent() == &to && other->comesBefore(&phi)) {
      const std::string saved = newVariable(*phi.getType());
      saves.push_back(formatv("{0} = {1};", saved, source));
      source = saved;
    }
    assignments.push_back(names_[&phi] + " = " + source + ";");
  }
  append_range(saves, assignments);
  return saves;
}

std::string StatementPrinter::expression(const Value& value) {
  if (const auto known = program_.ofValue.find(&value); known != program_.ofValue.end()) return known->second;
  if (const auto known = names_.find(&value); known != names_.end()) return known->second;
  if (isa<ConstantData>(value) && value.getType()->isPointerTy())
    return "(" + program_.typeName(*value.getType()) + ")0";
  if (const auto* constant = dyn_cast<Constant>(&value)) return spellConstant(*constant);
  return compute(cast<Instruction>(value));
}

std::string StatementPrinter::operand(const Value& value) {
  return isa<Instruction>(value) && !names_.contains(&value) ? "(" + expression(value) + ")" : expression(value);
}

std::string StatementPrinter::asSigned(const Value& value) {
  const Type& type = *value.getType();
  if (type.isIntegerTy(1)) return "(-(int)" + operand(value) + ")";
  if (const auto* constant = dyn_cast<ConstantInt>(&value); constant && !constant->getValue().isMinSignedValue()) {
    const std::string digits = itostr(constant->getSExtValue()) + (type.isIntegerTy(64) ? "l" : "");
    return constant->isNegative() ? "(" + digits + ")" : digits;
  }
  return "(" + spellSignedType(type) + ")" + operand(value);
}

// C would promote a narrow integer to a signed one.
std::string StatementPrinter::asUnsigned(const Value& value) {
  return (isNarrow(*value.getType()) ? "(uint)" : "") + operand(value);
}

std::string StatementPrinter::compute(const Instruction& instruction) {
  const auto used = [&](unsigned index) { return operand(*instruction.getOperand(index)); };
  if (isVectorArithmetic(instruction))
    return spellVectorArithmetic(instruction, map_to_vector(seq(instruction.getNumOperands()), used));
  if (const auto* operation = dyn_cast<BinaryOperator>(&instruction)) return arithmetic(*operation);
  if (const auto* conversion = dyn_cast<CastInst>(&instruction)) return convert(*conversion);
  switch (instruction.getOpcode()) {
    case Instruction::FNeg: return "-" + used(0);
    case Instruction::Freeze: return used(0);
    case Instruction::ICmp: return compareIntegers(cast<ICmpInst>(instruction));
    case Instruction::FCmp: return spellRealComparison(cast<FCmpInst>(instruction).getPredicate(), used(0), used(1));
    case Instruction::Select: return formatv("{0} ? {1} : {2}", used(0), used(1), used(2));
    case Instruction::GetElementPtr: return address(cast<GetElementPtrInst>(instruction));
    case Instruction::Load: return memory(instruction);
    case Instruction::Call: return call(cast<CallInst>(instruction));
    case Instruction::InsertElement: return buildVector(cast<InsertElementInst>(instruction));
    case Instruction::ExtractElement:
      return used(0) + ".s" + utostr(cast<ConstantInt>(instruction.getOperand(1))->getZExtValue());
    case Instruction::ExtractValue:
      return results_[instruction.getOperand(0)][cast<ExtractValueInst>(instruction).getIndices().front()];
    default: internalError("cannot spell", &instruction);
  }
}

// What cannot overflow as a signed number is written as signed, so that the driver's optimiser knows it too.
std::string StatementPrinter::arithmetic(const BinaryOperator& operation) {
  const Type& type = *operation.getType();
  const Value& left = *operation.getOperand(0);
  const Value& right = *operation.getOperand(1);
  const unsigned opcode = operation.getOpcode();
  const auto signedForm = [&](StringRef symbol, const Value& second) {
    return castTo(type, formatv("{0} {1} {2}", asSigned(left), symbol, asSigned(second)));
  };
  if (is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr}, opcode))
    return signedForm(spellOperator(opcode), right);
  if (type.isIntegerTy() && !isNarrow(type)) {
    if (opcode == Instruction::Or && cast<PossiblyDisjointInst>(operation).isDisjoint()) return signedForm("+", right);
    if (isa<OverflowingBinaryOperator>(operation) && operation.hasNoSignedWrap()) {
      if (opcode != Instruction::Shl) return signedForm(spellOperator(opcode), right);
      if (const auto* amount = dyn_cast<ConstantInt>(&right);
          amount && amount->getValue().ult(amount->getBitWidth() - 1)) {
        return signedForm("*", *ConstantInt::get(operation.getType(), uint64_t{1} << amount->getZExtValue()));
      }
    }
  }
  if (type.isIntegerTy(1) && operation.isBitwiseLogicOp())
    return formatv("{0} {1} {2}", operand(left), spellOperator(opcode), operand(right));
  const std::string result = formatv("{0} {1} {2}", asUnsigned(left), spellOperator(opcode), asUnsigned(right));
  return isNarrow(type) ? castTo(type, result) : result;
}

std::string StatementPrinter::compareIntegers(const ICmpInst& comparison) {
  const auto side = [&](unsigned index) {
    return comparison.isSigned() ? asSigned(*comparison.getOperand(index)) : operand(*comparison.getOperand(index));
  };
  return formatv("{0} {1} {2}", side(0), spellRelation(comparison.getPredicate()), side(1));
}

std::string StatementPrinter::convert(const CastInst& conversion) {
  const Value& source = *conversion.getOperand(0);
  const Type& type = *conversion.getType();
  const std::string cast = "(" + program_.typeName(type) + ")";
  switch (conversion.getOpcode()) {
    case Instruction::BitCast: return "as_" + spellType(type) + "(" + expression(source) + ")";
    case Instruction::Trunc: return type.isIntegerTy(1) ? castTo(type, expression(source)) : cast + operand(source);
    case Instruction::ZExt:
      return cast + (conversion.hasNonNeg() && source.getType()->isIntegerTy(32) ? asSigned(source) : operand(source));
    case Instruction::SExt:
    case Instruction::SIToFP: return cast + asSigned(source);
    case Instruction::FPToSI: return cast + (type.isIntegerTy(64) ? "(long)" : "(int)") + operand(source);
    case Instruction::FPToUI: return cast + (isNarrow(type) ? "(uint)" : "") + operand(source);
    default: return cast + operand(source);
  }
}

std::string StatementPrinter::address(const GetElementPtrInst& step) {
  const uint64_t stride = bytesOf(*step.getModule(), step.getSourceElementType());
  const std::string base = operand(*step.getPointerOperand());
  const Value& index = *step.getOperand(1);
  if (step.getAddressSpace() == kTaggedSpace) return formatv("{0} + {1} * {2}ul", base, operand(index), stride);
  if (stride == 1) return base + " + " + asSigned(index);
  if (!isUInt<31>(stride)) return formatv("{0} + (long)({1} * {2:x}ul)", base, operand(index), stride);
  // This is written as an index into an array and not as a product, because the drivers' optimisers split a constant
  // off an index but not off a product.
  return formatv("({0} char*)(({0} char(*)[{1}]){2} + {3})", program_.spaceName(step.getAddressSpace()), stride, base,
                 asSigned(index));
}

std::string StatementPrinter::memory(const Instruction& access) {
  const std::string& type = *program_.accessTypes.insert(spellAccessType(*getLoadStoreType(&access))).first;
  const bool isVolatile = access.isVolatile() || access.hasMetadata(kPinnedMetadata);
  return formatv("*({0}{1} {2}*){3}", isVolatile ? "volatile " : "",
                 program_.spaceName(getLoadStoreAddressSpace(&access)), type,
                 operand(*getLoadStorePointerOperand(&access)));
}

std::string StatementPrinter::buildVector(const InsertElementInst& last) {
  std::vector<std::string> elements(cast<FixedVectorType>(last.getType())->getNumElements());
  const Value* rest = &last;
  while (isa<InsertElementInst>(rest) && (rest == &last || !names_.contains(rest))) {
    const auto* insertion = cast<InsertElementInst>(rest);
    std::string& element = elements[cast<ConstantInt>(insertion->getOperand(2))->getZExtValue()];
    if (element.empty()) element = expression(*insertion->getOperand(1));
    rest = insertion->getOperand(0);
  }
  for (auto [index, element] : enumerate(elements)) {
    if (element.empty()) element = operand(*rest) + ".s" + utostr(index);
  }
  return "(" + spellType(*last.getType()) + ")(" + join(elements, ", ") + ")";
}

std::string StatementPrinter::call(const CallInst& call) {
  const auto argument = [&](unsigned index) { return operand(*call.getArgOperand(index)); };
  if (call.getIntrinsicID() == Intrinsic::fmuladd)
    return formatv("{0} * {1} + {2}", argument(0), argument(1), argument(2));
  if (const std::optional<Builtin> builtin = builtinOf(call)) {
    program_.builtins.insert(*builtin);
    std::string spelling = spellingOf(*call.getCalledFunction()).str();
    for (size_t at = 0; (at = spelling.find("$*", at)) != std::string::npos;) {
      const Type* pointer = call.getArgOperand(spelling[at + 2] - '0')->getType();
      spelling.replace(at, 3, program_.spaceName(pointer->getPointerAddressSpace()));
    }
    return substitute(spelling, argument);
  }
  auto arguments = map_to_vector(call.args(), [&](const Value* value) { return expression(*value); });
  return expression(*call.getCalledFunction()) + "(" + join(arguments, ", ") + ")";
}

std::string StatementPrinter::ptx(const CallInst& call) {
  const auto& code = *cast<InlineAsm>(call.getCalledOperand());
  const SmallVector<std::string> results =
      call.getType()->isStructTy() ? results_[&call] : SmallVector{names_.lookup(&call)};
  std::vector<std::string> outputs;
  std::vector<std::string> inputs;
  std::vector<std::string> clobbers;
  for (StringRef constraint : split(code.getConstraintString(), ',')) {
    if (constraint.starts_with("=")) {
      outputs.push_back(formatv("\"{0}\"({1})", constraint, results[outputs.size()]));
    } else if (constraint.consume_front("~{")) {
      clobbers.push_back(spellStringLiteral(constraint.drop_back()));
    } else if (!constraint.empty()) {
      inputs.push_back(formatv("\"{0}\"({1})", constraint, expression(*call.getArgOperand(inputs.size()))));
    }
  }
  std::string text;
  for (const char character : code.getAsmString()) text.append(character == '%' ? 2 : 1, character);
  text = substitute(text, [](unsigned index) { return "%" + utostr(index); });
  return formatv("asm{0}({1} : {2} : {3}{4}{5});", code.hasSideEffects() ? " volatile" : "", spellStringLiteral(text),
                 join(outputs, ", "), join(inputs, ", "), clobbers.empty() ? "" : " : ", join(clobbers, ", "));
}

}  // namespace cocl
