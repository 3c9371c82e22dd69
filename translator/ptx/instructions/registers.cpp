#include "translator/ptx/instructions/registers.h"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace cocl::ptx {
namespace {

void requireFit(Type held, Type value) {
  if ((held == kPredicate) != (value == kPredicate)) {
    throw Error(held == kPredicate ? "a predicate in place of a number" : "a number in place of a predicate");
  }
  if (held.bits < value.bits) {
    throw Error("a " + std::to_string(held.bits) + "-bit register for a " + std::to_string(value.bits) +
                "-bit operand");
  }
}

}  // namespace

Value Register::read(Builder& builder, Type wanted) const {
  requireFit(type, wanted);
  const Value held = builder.load(builder.wrap(address), type);
  return type.bits == wanted.bits ? held.as(wanted) : held.part(wanted, 0);
}

void Register::write(const Value& value) const {
  requireFit(type, value.type);
  Value stored = value;
  if (value.type.bits < type.bits) {
    stored = (value.type.isSigned() ? value : value.as(unsignedType(value.type.bits))).to(unsignedType(type.bits));
  }
  value.builder->store(value.builder->wrap(address), stored.as(type));
}

void Registers::setOperands(const std::vector<Register>& operands) {
  operands_.clear();
  for (size_t i = 0; i < operands.size(); ++i) operands_['%' + std::to_string(i)] = operands[i];
}

void Registers::closeScope() {
  if (scopes_.size() == 1) throw Error("a '}' that closes no scope");
  scopes_.pop_back();
}

void Registers::declare(const Declaration& declaration) {
  if (declaration.space != "reg") throw Error("a variable in ." + declaration.space + " memory");
  if (!declaration.dimensions.empty()) throw Error("an array of registers");
  const std::optional<Type> type = typeNamed(declaration.type);
  if (!type) throw Error("unknown type '." + declaration.type + "'");
  (declaration.range ? scopes_.back().ranges : scopes_.back().single)[declaration.name] = {
      *type, static_cast<int>(declaration.lanes), declaration.range.value_or(0), {}, {}};
}

void Registers::declare(const std::string& name, const Variable& variable) {
  scopes_.back().single[name] = {{}, 0, 0, variable, {}};
}

const Variable* Registers::findVariable(const std::string& name) {
  const Declared* declared = declarationOf(name);
  return declared && declared->lanes == 0 ? &declared->variable : nullptr;
}

// The part before the number may itself end in digits, so each way to split the name is tried.
Registers::Declared* Registers::declarationOf(const std::string& name) {
  for (Names& scope : std::views::reverse(scopes_)) {
    if (const auto found = scope.single.find(name); found != scope.single.end()) return &found->second;
    for (size_t stem = name.find_last_not_of("0123456789") + 1; stem < name.size() && !scope.ranges.empty(); ++stem) {
      const auto found = scope.ranges.find(name.substr(0, stem));
      uint64_t index = UINT64_MAX;
      std::from_chars(&name[stem], name.data() + name.size(), index);
      if (found != scope.ranges.end() && index < found->second.range) return &found->second;
    }
  }
  return nullptr;
}

int Registers::lanesOf(const std::string& name) {
  if (operands_.contains(name)) return 1;
  const Declared* declared = declarationOf(name);
  return declared ? declared->lanes : 0;
}

std::optional<Register> Registers::find(Builder& builder, const Operand& operand) {
  const size_t lanes = lanesOf(operand.name);
  if (lanes == 0) return std::nullopt;
  size_t lane = 0;
  if (lanes > 1 && operand.selector.size() == 1) {
    lane = std::min(std::string_view("xyzw").find(operand.selector), std::string_view("rgba").find(operand.selector));
  } else if (lanes > 1) {
    throw Error("the vector '" + operand.name + "' in place of a scalar");
  }
  if (lane >= lanes || (lanes == 1 && !operand.selector.empty())) {
    throw Error("unknown selector '." + operand.selector + "'");
  }
  if (const auto found = operands_.find(operand.name); found != operands_.end()) return found->second;
  Declared& declared = *declarationOf(operand.name);
  Register& used = declared.used[{operand.name, lane}];
  if (!used.address) used = {builder.unsetVariable(declared.type).ir, declared.type};
  return used;
}

}  // namespace cocl::ptx
