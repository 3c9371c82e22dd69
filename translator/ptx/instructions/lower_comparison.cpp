// Comparisons and selections.
#include <array>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

Value compareFloats(const std::string& relation, const Value& a, const Value& b) {
  const Value unordered = isNan(a) | isNan(b);
  if (relation == "nan") return unordered;
  if (relation == "num") return ~unordered;
  return relation.ends_with('u') ? compare(relation.substr(0, 2), a, b) | unordered : compare(relation, a, b);
}

// One predicate for each lane of operands 1 and 2.
Values compareOperands(Operation& operation) {
  const Type type = operation.takeType(std::string(kScalarTypes) + ' ' + std::string(kFloatTypes));
  const Value a = operation.read(1, type), b = operation.read(2, type);
  if (type.isInteger()) {
    if (operation.take("lo")) return {a.as(unsignedType(type.bits)) < b};
    if (operation.take("ls")) return {a.as(unsignedType(type.bits)) <= b};
    if (operation.take("hi")) return {a.as(unsignedType(type.bits)) > b};
    if (operation.take("hs")) return {a.as(unsignedType(type.bits)) >= b};
    return {compare(operation.requireOneOf(kRelations), a, b)};
  }
  const std::string relation = operation.requireOneOf(std::string(kRelations) + " equ neu ltu leu gtu geu num nan");
  const bool flushing = operation.take("ftz");
  if (type.isSmallFloat() || flushing) operation.preferNative();
  Values results;
  for (int lane = 0; lane < type.lanes; ++lane) {
    const auto prepare = [&](const Value& operand) {
      const Value value = type.lanes == 1 ? operand : operand.part(type.lane(), lane);
      return widen(flushing ? flushSubnormal(value) : value);
    };
    const Value left = prepare(a), right = prepare(b);
    results.push_back(compareFloats(relation, left, right));
  }
  return results;
}

// Applies the optional Boolean operation with operand 3.
void combineWithPredicate(Operation& operation, Values& results) {
  const std::string name = operation.takeOneOf("and or xor");
  if (name.empty()) return;
  const Value c = operation.read(3, kPredicate);
  for (Value& result : results) result = name == "and" ? result & c : name == "or" ? result | c : result ^ c;
}

void lowerSetPredicate(Operation& operation) {
  Values results = compareOperands(operation);
  if (results.size() == 1) results.push_back(~results.front());
  combineWithPredicate(operation, results);
  operation.writePair(0, results[0], results[1]);
}

void lowerSet(Operation& operation) {
  Builder& builder = operation.builder();
  const Type type = operation.takeType("u16 s16 u32 s32 f16 f16x2 bf16 bf16x2 f32");
  Values results = compareOperands(operation);
  combineWithPredicate(operation, results);
  const Type lane = type.withBits(type.bits / static_cast<int>(results.size()));
  if (!type.isInteger() && lane != type.lane()) throw Error("the two types have different numbers of lanes");
  const Value yes = type.isInteger() ? ~builder.constant(lane, 0) : oneOf(builder, lane);
  for (Value& result : results) result = select(result, yes, builder.constant(lane, 0));
  operation.write(0, join(results));
}

void lowerSelect(Operation& operation) {
  const Type type = operation.takeType(kScalarTypes);
  const Value a = operation.read(1, type), b = operation.read(2, type);
  if (operation.opcode() == "selp") return operation.write(0, select(operation.read(3, kPredicate), a, b));
  Value c = operation.read(3, operation.takeType("s32 f32"));
  if (c.type == kF32 && operation.take("ftz")) c = flushSubnormal(c);
  operation.write(0, select(c >= 0, a, b));
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"setp", lowerSetPredicate},
    {"set", lowerSet},
    {"selp slct", lowerSelect},
});

}  // namespace

Value compare(std::string_view relation, const Value& a, const Value& b) {
  if (relation == "eq") return a == b;
  if (relation == "ne") return a != b;
  if (relation == "lt") return a < b;
  if (relation == "le") return a <= b;
  return relation == "gt" ? a > b : a >= b;
}

std::span<const Opcode> comparisonOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
