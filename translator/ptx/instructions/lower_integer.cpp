// Integer arithmetic, with and without the carry flag.
#include <array>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

// a + b + carry, where the carry is the flag for addc, subc and madc, and else `plainCarry`. As in the hardware, a
// subtraction adds the complement, so its flag is set when nothing is borrowed.
Value addWithCarry(Operation& operation, const Value& a, const Value& b, bool plainCarry) {
  Builder& builder = operation.builder();
  const Type type = unsignedType(a.type.bits);
  const Value carry = operation.opcode().ends_with('c') ? builder.load(builder.carryFlag(), kPredicate)
                                                        : builder.constant(kPredicate, plainCarry ? 1 : 0);
  const Value partial = a.as(type) + b, sum = partial + carry.to(type);
  if (operation.take("cc")) builder.store(builder.carryFlag(), (partial < a) | (sum < partial));
  return sum.as(a.type);
}

Value add(Operation& operation, const Value& a, const Value& b) {
  if (a.type == kS32 && operation.take("sat")) return operation.builder().intrinsic("sadd.sat", kS32, {a, b});
  return addWithCarry(operation, a, b, false);
}

void lowerAdd(Operation& operation) {
  const Type type = operation.takeType(kIntegerTypes);
  const Value a = operation.read(1, type), b = operation.read(2, type);
  operation.write(0, add(operation, a, b));
}

void lowerSubtract(Operation& operation) {
  const Type type = operation.takeType(kIntegerTypes);
  const Value a = operation.read(1, type), b = operation.read(2, type);
  const bool saturating = type == kS32 && operation.take("sat");
  operation.write(
      0, saturating ? operation.builder().intrinsic("ssub.sat", kS32, {a, b}) : addWithCarry(operation, a, ~b, true));
}

// mul and mad, and their 24-bit forms, whose high part is bits 16 to 47.
void lowerMultiply(Operation& operation) {
  const bool short24 = operation.opcode().ends_with("24");
  const Type type = operation.takeType(short24 ? "u32 s32" : kIntegerTypes), wide = type.withBits(2 * type.bits);
  const std::string part = operation.requireOneOf(short24 || type.bits == 64 ? "lo hi" : "lo hi wide");
  const auto factor = [&](size_t index) {
    const Value value = operation.read(index, type);
    return short24 ? value << 8 >> 8 : value;
  };
  const Value a = factor(1), b = factor(2);
  Value result = part == "lo" ? a * b : a.to(wide) * b.to(wide);
  if (part == "hi") result = (result >> (short24 ? 16 : type.bits)).to(type);
  if (operation.opcode().starts_with("mad")) result = add(operation, result, operation.read(3, result.type));
  operation.write(0, result);
}

void lowerBinary(Operation& operation) {
  const Type type = operation.takeType(kIntegerTypes);
  const Value a = operation.read(1, type), b = operation.read(2, type);
  const std::string& opcode = operation.opcode();
  if (opcode == "div") return operation.write(0, a / b);
  if (opcode == "rem") return operation.write(0, a % b);
  if (opcode == "sad") return operation.write(0, maximum(a, b) - minimum(a, b) + operation.read(3, type));
  operation.write(0, opcode == "min" ? minimum(a, b) : maximum(a, b));
}

void lowerSign(Operation& operation) {
  const Value a = operation.read(1, operation.takeType("s16 s32 s64"));
  operation.write(0, operation.opcode() == "abs" ? absolute(a) : -a);
}

// dp4a multiplies four bytes by four bytes; dp2a, two half-words by the low or high two bytes.
void lowerDotProduct(Operation& operation) {
  const int terms = operation.opcode() == "dp4a" ? 4 : 2;
  const int firstByte = terms == 2 && operation.requireOneOf("lo hi") == "hi" ? 2 : 0;
  const Type left = operation.takeType("u32 s32"), right = operation.takeType("u32 s32");
  const Value a = operation.read(1, left), b = operation.read(2, right);
  Value sum = operation.read(3, kS32);
  for (int i = 0; i < terms; ++i) {
    sum = sum + a.part(left.withBits(32 / terms), i).to(kS32) * b.part(right.withBits(8), firstByte + i).to(kS32);
  }
  operation.write(0, sum);
  operation.preferNative();
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"add addc", lowerAdd, kIntegerTypes},
    {"sub subc", lowerSubtract, kIntegerTypes},
    {"mul mad madc mul24 mad24", lowerMultiply, kIntegerTypes},
    {"div rem min max sad", lowerBinary, kIntegerTypes},
    {"abs neg", lowerSign, kIntegerTypes},
    {"dp4a dp2a", lowerDotProduct},
});

}  // namespace

Value saturate(const Value& value, Type range) {
  Builder& builder = *value.builder;
  const int magnitudeBits = range.bits - (range.isSigned() ? 1 : 0);
  Value held = value;
  if (magnitudeBits < value.type.bits - (value.type.isSigned() ? 1 : 0)) {
    held = minimum(held, ~(~builder.constant(value.type, 0) << magnitudeBits));
  }
  if (!value.type.isSigned() || (range.isSigned() && range.bits >= value.type.bits)) return held;
  return range.isSigned() ? maximum(held, ~builder.constant(value.type, 0) << magnitudeBits) : maximum(held, 0);
}

std::span<const Opcode> integerOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
