#include "translator/ptx/instructions/operation.h"

#include <algorithm>
#include <utility>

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
  return (' ' + std::string(list) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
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
  const std::string name = takeOneOf("global shared shared::cta shared::cluster local const");
  if (name.empty()) return Space::Generic;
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
  return given.selector.empty() ? std::max(1, registers_.lanesOf(given.name)) : 1;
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
  if (operand.kind != Kind::Name) throw Error("expected a register or a constant");
  if (operand.negated && type != kPredicate) throw Error("a negated register");
  if (const std::optional<Register> found = registers_.find(builder_, operand)) {
    const Value value = found->read(builder_, type);
    return operand.negated ? ~value : value;
  }
  std::optional<Value> value = readSpecialRegister(*this, operand);
  if (!value) value = builder_.symbol(operand.name);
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

// Only shared memory has addresses of its own. In every other state space an address is the generic one.
Value Operation::readAddress(const Operand& operand, Space space) {
  if (const std::optional<Register> found = registers_.find(builder_, operand)) {
    if (found->type == kPointer || space != Space::Shared) return found->read(builder_, kPointer);
    return builder_.sharedToGeneric(found->read(builder_, unsignedType(found->type.bits)));
  }
  if (const std::optional<Value> symbol = builder_.symbol(operand.name)) return symbol->as(kPointer);
  throw Error(operand.name.empty() ? "a constant address" : "unknown name '" + operand.name + "'");
}

Value Operation::readPointer(size_t index, Space space) {
  const Operand& address = operand(index);
  if (address.kind != Kind::Address) throw Error("operand " + std::to_string(index + 1) + " should be an address");
  const Value base = readAddress(address, space);
  return address.bits == 0 ? base : builder_.offset(base, address.bits);
}

void Operation::write(const Operand& operand, const Value& value) {
  wroteRegister_ = true;
  if (operand.kind == Kind::Sink) return;
  if (operand.kind != Kind::Name || operand.negated) throw Error("a destination that is not a register");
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
  if (std::ranges::none_of(original_.modifiers, namesCluster)) native_ = form;
}

void Operation::requireNothingLeft() const {
  if (!rest_.modifiers.empty()) throw Error("the modifier '." + rest_.modifiers.front() + "' is not supported here");
  if (usedOperands_.size() != operandCount()) throw Error("too many operands");
}

}  // namespace cocl::ptx
