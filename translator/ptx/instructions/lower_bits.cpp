// Logic, shifts, bit fields and byte permutations.
#include <array>
#include <map>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

Value lowBits(Type type, const Value& count) { return ~(~count.builder->constant(type, 0) << count); }

// The low `count` bits of `value`, extended by its type's sign.
Value extendField(const Value& value, const Value& count) {
  const Value unused = value.type.bits - minimum(count, value.type.bits);
  return value.type.isSigned() ? value << unused >> unused : value & lowBits(value.type, count);
}

// A bit count that .wrap takes modulo 32, and .clamp holds at 32.
Value readCount(Operation& operation, size_t index, const std::string& mode) {
  const Value count = operation.read(index, kU32);
  return mode == "wrap" ? count & 31 : minimum(count, 32);
}

void lowerLogic(Operation& operation) {
  const Type type = operation.takeType("pred b16 b32 b64");
  const std::string& opcode = operation.opcode();
  const Value a = operation.read(1, type);
  if (opcode == "not") return operation.write(0, ~a);
  if (opcode == "cnot") return operation.write(0, (a == 0).to(type));
  const Value b = operation.read(2, type);
  if (opcode == "and") return operation.write(0, a & b);
  operation.write(0, opcode == "or" ? a | b : a ^ b);
}

// The function of `inputs` whose truth table is the low bits of `table`. The first input selects the upper half.
Value applyTable(const Value& table, std::span<const Value> inputs) {
  if (inputs.empty()) return -(table & 1);
  const Value clear = applyTable(table, inputs.subspan(1));
  const Value set = applyTable(table >> (1 << (inputs.size() - 1)), inputs.subspan(1));
  return clear ^ (inputs.front() & (clear ^ set));
}

void lowerLookUp(Operation& operation) {
  const Type type = operation.takeType("b32");
  const Values inputs = {operation.read(1, type), operation.read(2, type), operation.read(3, type)};
  const Value result = applyTable(operation.builder().constant(type, operation.readConstant(4)), inputs);
  if (const std::string logic = operation.takeOneOf("and or"); !logic.empty()) {
    const Value other = operation.read(5, kPredicate);
    return operation.writePair(0, result, logic == "and" ? (result != 0) & other : (result != 0) | other);
  }
  operation.write(0, result);
  operation.preferNative();
}

void lowerShift(Operation& operation) {
  const bool left = operation.opcode() == "shl";
  const Type type = operation.takeType(left ? "b16 b32 b64" : "b16 b32 b64 u16 u32 u64 s16 s32 s64");
  const Value a = operation.read(1, type), count = operation.read(2, kU32);
  operation.write(0, left ? a << count : a >> count);
}

void lowerFunnelShift(Operation& operation) {
  const bool left = operation.requireOneOf("l r") == "l";
  const Type type = operation.takeType("b32");
  const Value both = join({operation.read(1, type), operation.read(2, type)});
  const Value count = readCount(operation, 3, operation.requireOneOf("wrap clamp"));
  operation.write(0, left ? (both << count).part(type, 1) : (both >> count).part(type, 0));
  operation.preferNative();
}

Value leadingZeros(const Value& value) {
  return value.builder->intrinsic("ctlz", value.type, {value, value.builder->constant(kPredicate, 0)}).to(kU32);
}

void lowerCount(Operation& operation) {
  Builder& builder = operation.builder();
  const Value a = operation.read(1, operation.takeType("b32 b64"));
  if (operation.opcode() == "brev") return operation.write(0, builder.intrinsic("bitreverse", a.type, {a}));
  operation.write(0, operation.opcode() == "clz" ? leadingZeros(a) : builder.intrinsic("ctpop", a.type, {a}).to(kU32));
}

void lowerFindHighest(Operation& operation) {
  const Value given = operation.read(1, operation.takeType("u32 u64 s32 s64"));
  const Value a = given.type.isSigned() ? select(given < 0, ~given, given) : given, zeros = leadingZeros(a);
  operation.write(0, operation.take("shiftamt") ? select(a == 0, -1, zeros) : a.type.bits - 1 - zeros);
  operation.preferNative();
}

void lowerFindNth(Operation& operation) {
  const Type type = operation.takeType("b32");
  const Values arguments = {operation.read(1, type), operation.read(2, type), operation.read(3, type)};
  operation.write(0, operation.builder().call("__fns", type, arguments));
  operation.preferNative();
}

// The 32-bit forms look only at the low byte of a position or a length.
Value readFieldBound(Operation& operation, size_t index, Type type) {
  const Value bound = operation.read(index, kU32);
  return type.bits == 32 ? bound & 0xFF : bound;
}

void lowerExtract(Operation& operation) {
  const Type type = operation.takeType("u32 u64 s32 s64");
  const Value shifted = operation.read(1, type) >> readFieldBound(operation, 2, type);
  operation.write(0, extendField(shifted, readFieldBound(operation, 3, type)));
}

void lowerInsert(Operation& operation) {
  const Type type = operation.takeType("b32 b64");
  const Value field = operation.read(1, type), base = operation.read(2, type);
  const Value position = readFieldBound(operation, 3, type);
  const Value mask = lowBits(type, readFieldBound(operation, 4, type)) << position;
  operation.write(0, (base & ~mask) | (field << position & mask));
}

void lowerExtend(Operation& operation) {
  const Value a = operation.read(1, operation.takeType("u32 s32"));
  operation.write(0, extendField(a, readCount(operation, 2, operation.requireOneOf("wrap clamp"))));
}

void lowerMask(Operation& operation) {
  const Type type = operation.takeType("b32");
  const std::string mode = operation.requireOneOf("wrap clamp");
  const Value position = readCount(operation, 1, mode), length = readCount(operation, 2, mode);
  operation.write(0, lowBits(type, length) << position);
}

void lowerPermute(Operation& operation) {
  // A mode is four ordinary selectors, of which the operand's low two bits choose one.
  static const std::map<std::string, uint64_t> modes = {
      {"f4e", 0x6543'5432'4321'3210}, {"b4e", 0x0123'7012'6701'5670}, {"rc8", 0x3333'2222'1111'0000},
      {"ecl", 0x3333'3222'3211'3210}, {"ecr", 0x3210'2210'1110'0000}, {"rc16", 0x3232'1010'3232'1010},
  };
  const Type type = operation.takeType("b32");
  const Value source = join({operation.read(1, type), operation.read(2, type)});
  Value selectors = operation.read(3, kU32);
  for (const auto& [name, choices] : modes) {
    if (operation.take(name))
      selectors = (operation.builder().constant(kU64, choices) >> (selectors & 3) * 16).to(kU32);
  }
  Values bytes;
  for (int i = 0; i < 4; ++i) {
    const Value selector = selectors >> 4 * i, byte = (source >> (selector & 7) * 8).to(signedType(8));
    bytes.push_back(select((selector & 8) != 0, byte >> 7, byte));
  }
  operation.write(0, join(bytes));
  operation.preferNative();
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"and or xor not cnot", lowerLogic},
    {"lop3", lowerLookUp},
    {"shl shr", lowerShift},
    {"shf", lowerFunnelShift},
    {"popc clz brev", lowerCount},
    {"bfind", lowerFindHighest},
    {"fns", lowerFindNth},
    {"bfe", lowerExtract},
    {"bfi", lowerInsert},
    {"szext", lowerExtend},
    {"bmsk", lowerMask},
    {"prmt", lowerPermute},
});

}  // namespace

std::span<const Opcode> bitOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
