#include "translator/ptx/instructions/operation.h"

#include <algorithm>
#include <utility>

#include "image/ptx/declarations.h"
#include "translator/ptx/instructions/special_registers.h"

namespace cocl::ptx {
namespace {

using Kind = Operand::Kind;

Value readLiteral(Builder& builder, const Operand& literal, Type type) {
  if (literal.kind == Kind::Integer) {
    if (type == kPredicate) return builder.constant(type, literal.bits != 0 ? 1 : 0);
    const Value number = builder.constant(kS64, literal.bits);
    return type == kPointer ? number.as(type) : number.to(type);
  }
  const Value number = builder.constant(literal.kind == Kind::Single ? kF32 : kF64, literal.bits);
  if (type.kind == Type::Kind::Float) return number.to(type);
  if (type.bits != 32 && type.bits != 64) throw Error("a floating-point constant for another type");
  return number.to(kF32.withBits(type.bits)).as(type);
}

}  // namespace

bool isListed(std::string_view word, std::string_view list) {
  for (size_t start = 0; start < list.size();) {
    const size_t end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

Operand lanesOf(const Operand& vector, size_t lanes) {
  Operand group;
  group.kind = Kind::Vector;
  group.elements.assign(lanes, vector);
  for (size_t lane = 0; lane < lanes; ++lane) group.elements[lane].selector = "xyzw"[lane];
  return group;
}

bool Operation::has(std::string_view list) const {
  return std::ranges::any_of(rest_.modifiers, [&](const std::string& modifier) { return isListed(modifier, list); });
}

std::string Operation::takeOneOf(std::string_view list) {
  const auto found =
      std::ranges::find_if(rest_.modifiers, [&](const std::string& word) { return isListed(word, list); });
  if (found == rest_.modifiers.end()) return "";
  std::string word = std::move(*found);
  rest_.modifiers.erase(found);
  return word;
}

std::string Operation::takeStartingWith(std::string_view prefix) {
  const auto found =
      std::ranges::find_if(rest_.modifiers, [&](const std::string& word) { return word.starts_with(prefix); });
  return found == rest_.modifiers.end() ? "" : takeOneOf(std::string(*found));
}

std::string Operation::requireOneOf(std::string_view list) {
  std::string word = takeOneOf(list);
  if (word.empty()) throw Error("expected one of the modifiers: " + std::string(list));
  return word;
}

Type Operation::takeType(std::string_view list) { return typeNamed(requireOneOf(list)).value(); }

// Every block is a cluster of its own, so the cluster's shared memory is the block's.
Space Operation::takeSpace() {
  const std::string name =
      takeOneOf("global shared shared::cta shared::cluster local const param param::entry param::func");
  if (name.empty()) return Space::Generic;
  if (name.starts_with("param")) return Space::Parameter;
  if (name.starts_with("shared")) return Space::Shared;
  if (name == "local") return Space::Local;
  return name == "global" ? Space::Global : Space::Constant;
}

const Operand& Operation::operand(size_t index) {
  if (index >= operandCount()) throw Error("too few operands");
  usedOperands_.insert(index);
  return rest_.operands[index];
}

std::string Operation::takeSelector(size_t index) {
  return operand(index).selector.size() < 2 ? "" : std::exchange(rest_.operands[index].selector, "");
}

bool Operation::takeNegation(size_t index) {
  return operand(index).negated && std::exchange(rest_.operands[index].negated, false);
}

bool Operation::isPredicate(size_t index) {
  const std::optional<Register> found = registers_.find(builder_, operand(index));
  return found && found->type == kPredicate;
}

size_t Operation::lengthOf(size_t index) {
  const Operand& given = operand(index);
  if (given.kind == Kind::Vector) return given.elements.size();
  if (!given.selector.empty()) return 1;
  return isListed(given.name, kVectorRegisters) ? 4 : std::max(1, registers_.lanesOf(given.name));
}

std::vector<Operand> Operation::elementsOf(size_t index, size_t length) {
  if (lengthOf(index) != length) {
    throw Error("operand " + std::to_string(index + 1) + " should have " + std::to_string(length) + " elements");
  }
  const Operand& given = operand(index);
  if (given.kind == Kind::Vector) return given.elements;
  return length == 1 ? std::vector{given} : lanesOf(given, length).elements;
}

Value Operation::read(const Operand& operand, Type type) {
  if (operand.kind == Kind::Integer || operand.kind == Kind::Single || operand.kind == Kind::Double) {
    return readLiteral(builder_, operand, type);
  }
  if (operand.kind != Kind::Name && operand.kind != Kind::Element) throw Error("expected a register or a constant");
  if (operand.kind == Kind::Name && operand.bits == 0) return readNamed(operand, type);
  if (!type.isInteger()) throw Error("an offset in an operand that is no integer");
  return readNamed(operand, type) + readOffset(operand).to(type);
}

Value Operation::readNamed(const Operand& operand, Type type) {
  if (operand.negated && type != kPredicate) throw Error("a negated register");
  if (const std::optional<Register> found = registers_.find(builder_, operand)) {
    const Value value = found->read(builder_, type);
    return operand.negated ? ~value : value;
  }
  std::optional<Value> value = readSpecialRegister(*this, operand);
  if (const Variable* reference = value ? nullptr : findTextureReference(operand.name))
    value = builder_.load(builder_.wrap(reference->address).as(kPointer), kU64);
  if (!value) value = addressOfSymbol(operand.name);
  if (!value) throw Error("unknown name '" + operand.name + "'");
  return value->as(unsignedType(value->type.bits)).to(unsignedType(type.bits)).as(type);
}

Values Operation::readVector(size_t index, Type type, size_t length) {
  Values values;
  for (const Operand& element : elementsOf(index, length)) values.push_back(read(element, type));
  return values;
}

uint64_t Operation::readConstant(size_t index) {
  if (operand(index).kind != Kind::Integer)
    throw Error("operand " + std::to_string(index + 1) + " should be a constant");
  return operand(index).bits;
}

const Variable* Operation::findTextureReference(const std::string& name) {
  return registers_.findVariable(nameOfTextureReference(name));
}

// In the symbol's own state space.
std::optional<Value> Operation::addressOfSymbol(const std::string& name) {
  const Variable* variable = registers_.findVariable(name);
  return variable ? builder_.addressInOwnSpace(variable->address) : builder_.symbol(name);
}

Value Operation::readOffset(const Operand& operand) {
  if (operand.kind != Kind::Element) return builder_.constant(kS64, operand.bits);
  const Variable* array = registers_.findVariable(operand.name);
  if (!array || array->elementBytes == 0) throw Error("'" + operand.name + "' is not an array");
  const Operand& index = operand.elements.front();
  const std::optional<Register> held = registers_.find(builder_, index);
  return read(index, held ? signedType(held->type.bits) : kS64).to(kS64) * array->elementBytes;
}

// Only shared memory has addresses of its own. In every other state space an address is the generic one, or its low
// half.
Value Operation::readBase(const Operand& operand, Space space) {
  if (operand.name.empty()) {
    const Value zero = builder_.constant(kU64, 0);
    if (operand.kind != Kind::Address || (space != Space::Shared && space != Space::Global && space != Space::Generic))
      throw Error("a constant address");
    return space == Space::Shared ? builder_.sharedToGeneric(zero) : zero.as(kPointer);
  }
  const std::optional<Register> found = registers_.find(builder_, operand);
  if (!found) {
    if (const std::optional<Value> symbol = addressOfSymbol(operand.name)) return symbol->as(kPointer);
    throw Error("unknown name '" + operand.name + "'");
  }
  const auto bits = [&] { return found->read(builder_, unsignedType(found->type.bits)); };
  if (found->type != kPointer) {
    // cvta takes a short address after it has been extended.
    const bool mayBeShort = found->type.bits == 32 || opcode() == "cvta";
    if (space == Space::Shared) return builder_.sharedToGeneric(bits());
    if (space == Space::Local && mayBeShort) return builder_.localToGeneric(bits());
    if (space == Space::Constant && mayBeShort) return builder_.constantToGeneric(bits());
  }
  return found->read(builder_, kPointer);
}

Value Operation::readAddress(const Operand& operand, Space space) {
  const Value base = readBase(operand, space);
  return operand.kind != Kind::Element && operand.bits == 0 ? base : builder_.offset(base, readOffset(operand));
}

Value Operation::readPointer(size_t index, Space space) {
  const Operand& address = operand(index);
  if (address.kind != Kind::Element && (address.kind != Kind::Address || !address.elements.empty()))
    throw Error("operand " + std::to_string(index + 1) + " should be an address");
  return readAddress(address, space);
}

void Operation::write(const Operand& operand, const Value& value) {
  wroteRegister_ = true;
  if (operand.kind == Kind::Sink) return;
  if (operand.kind != Kind::Name || operand.negated || operand.bits != 0)
    throw Error("a destination that is not a register");
  const std::optional<Register> found = registers_.find(builder_, operand);
  if (!found) throw Error("unknown register '" + operand.name + "'");
  found->write(value);
}

void Operation::writeVector(size_t index, const Values& values) {
  const std::vector<Operand> elements = elementsOf(index, values.size());
  for (size_t i = 0; i < values.size(); ++i) write(elements[i], values[i]);
}

void Operation::writePair(size_t index, const Value& first, const Value& second) {
  const Operand& given = operand(index);
  if (given.kind != Kind::Pair) return write(given, first);
  write(given.elements[0], first);
  write(given.elements[1], second);
}

// An instruction that names the cluster is always lowered, so that it runs on NVIDIA's GPUs from before clusters too.
void Operation::preferNative(NativeForm form) {
  const auto namesCluster = [](const std::string& modifier) { return modifier.ends_with("cluster"); };
  // Assembly has no spelling for a variable, and its special registers would describe OpenCL's launch.
  const auto isSpelled = [&](const Operand& operand) {
    if (operand.kind == Kind::Name)
      return operand.bits == 0 && (registers_.lanesOf(operand.name) != 0 || isClock(operand.name));
    return operand.kind != Kind::Element;
  };
  if (std::ranges::none_of(original_.modifiers, namesCluster) && std::ranges::all_of(original_.operands, isSpelled))
    native_ = form;
}

void Operation::requireNothingLeft() const {
  if (!rest_.modifiers.empty()) throw Error("the modifier '." + rest_.modifiers.front() + "' is not supported here");
  if (usedOperands_.size() != operandCount()) throw Error("too many operands");
}

}  // namespace cocl::ptx
