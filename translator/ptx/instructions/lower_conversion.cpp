// Moves and conversions.
#include <array>
#include <map>

#include "include/cocl/binary_format.h"
#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

constexpr std::string_view kConvertedTypes = "u8 u16 u32 u64 s8 s16 s32 s64 f16 bf16 f32 f64";

void lowerMove(Operation& operation) {
  const std::string vector = operation.takeOneOf("v2 v4");
  const Type type = operation.takeType(std::string(kScalarTypes) + " pred b128");
  if (!vector.empty()) return operation.writeVector(0, operation.readVector(1, type, vector[1] - '0'));
  const size_t joined = operation.lengthOf(1), split = operation.lengthOf(0), count = std::max(joined, split);
  if (count == 1) return operation.write(0, operation.readVector(1, type, 1).front());
  if ((count != 2 && count != 4) || type.bits / count < 8)
    throw Error("cannot pack " + std::to_string(count) + " values");
  const Type part = unsignedType(type.bits / static_cast<int>(count));
  if (joined > 1) return operation.write(0, join(operation.readVector(1, part, count)));
  const Value whole = operation.read(1, type);
  Values parts;
  for (size_t i = 0; i < count; ++i) parts.push_back(whole.part(part, static_cast<int>(i)));
  operation.writeVector(0, parts);
}

// An integer or a double as a float or a double.
Value roundToFloat(const Value& value, Type type, const std::string& rounding) {
  if (rounding == "rn" || value.type.bits < type.bits) return value.to(type);
  const bool integer = value.type.isInteger();
  const std::string source = !integer ? "double" : value.type.isSigned() ? "ll" : "ull";
  const std::string name = "__" + source + (type == kF32 ? "2float" : "2double") + roundingSuffix(rounding);
  return value.builder->call(name, type, {integer ? value.to(value.type.withBits(64)) : value});
}

// A float whose last bit says whether anything was cut off. Rounding it further is as good as rounding `value`.
Value roundToOddFloat(const Value& value) {
  if (value.type == kF32) return value;
  const Value down = roundToFloat(value, kF32, "rm"), up = roundToFloat(value, kF32, "rp");
  return (select(up > 0, down, up).as(kU32) | (down < up).to(kU32)).as(kF32);
}

Value roundToIntegral(const Value& value, const std::string& rounding) {
  static const std::map<std::string, std::string> functions = {
      {"rni", "roundeven"}, {"rzi", "trunc"}, {"rmi", "floor"}, {"rpi", "ceil"}};
  return value.builder->intrinsic(functions.at(rounding), value.type, {value});
}

Value convertToInteger(Operation& operation, const Value& source, Type type) {
  const bool saturating = operation.take("sat");
  if (source.type.isInteger()) return (saturating ? saturate(source, type) : source).to(type);
  const Value value = widen(source),
              result = roundToIntegral(value, operation.requireOneOf("rni rzi rmi rpi")).to(type);
  if (value.type == kF32 && type.bits < 64) return result;
  return select(isNan(value), uint64_t{1} << (type.bits - 1), result);
}

Value convertToFloat(Operation& operation, const Value& source, Type type) {
  Value value = widen(source);
  if (const std::string integral = source.type.isInteger() ? "" : operation.takeOneOf("rni rzi rmi rpi");
      !integral.empty()) {
    value = roundToIntegral(value, integral);
  }
  std::string rounding = operation.takeOneOf(kRoundings);
  if (rounding.empty()) rounding = "rn";
  if (type.isSmallFloat()) return narrow(roundToOddFloat(value), type, rounding);
  return value.type == type ? value : roundToFloat(value, type, rounding);
}

void lowerConvert(Operation& operation) {
  const Type type = operation.takeType(kConvertedTypes), from = operation.takeType(kConvertedTypes);
  const bool flushing = operation.take("ftz");
  Value value = operation.read(1, from);
  if (flushing && from == kF32) value = flushSubnormal(value);
  if (!type.isInteger() || !from.isInteger()) operation.preferNative();
  if (type.isInteger()) return operation.write(0, convertToInteger(operation, value, type));
  value = convertToFloat(operation, value, type);
  if (flushing && type == kF32) value = flushSubnormal(value);
  if (operation.take("sat")) value = clampToUnit(value);
  if (type.isSmallFloat() && operation.take("satfinite")) value = clampToFinite(value);
  operation.write(0, operation.take("relu") ? clampToPositive(value) : value);
}

void lowerConvertPair(Operation& operation) {
  const Type type = operation.takeType("f16x2 bf16x2"), from = operation.takeType("f32");
  const std::string rounding = operation.requireOneOf("rn rz");
  const bool rectifying = operation.take("relu"), finite = operation.take("satfinite");
  Values lanes;
  for (const size_t index : {2, 1}) {
    Value lane = narrow(operation.read(index, from), type.lane(), rounding);
    if (finite) lane = clampToFinite(lane);
    lanes.push_back(rectifying ? clampToPositive(lane) : lane);
  }
  operation.write(0, join(lanes));
  operation.preferNative();
}

// To nearest, with ties away from zero.
void lowerConvertToTf32(Operation& operation) {
  operation.take("tf32");
  operation.requireOneOf("rna");
  const Value value = operation.read(1, operation.takeType("f32")), bits = value.as(kU32);
  const Value rounded = select(isNan(value), bits, bits + 0x1000) & ~0x1FFFU;
  // The hardware steps down once from any result that is not finite, even from a NaN.
  const Value isFinite = (rounded & 0x7FFFFFFF) < 0x7F800000;
  operation.write(0, operation.take("satfinite") ? select(isFinite, rounded, rounded - 0x2000) : rounded);
  operation.preferNative();
}

void lowerConvertAndPack(Operation& operation) {
  operation.take("pack");
  operation.requireOneOf("sat");
  const std::string name = operation.requireOneOf("u16 s16 u8 s8 u4 s4 u2 s2");
  const int bits = std::stoi(name.substr(1));
  const Type range = name[0] == 's' ? signedType(bits) : unsignedType(bits), from = operation.takeType("s32");
  const auto field = [&](size_t index) { return saturate(operation.read(index, from), range) & ((1 << bits) - 1); };
  const Value high = field(1), both = high << bits | field(2);
  operation.write(0, bits == 16 ? both : both | operation.read(3, operation.takeType("b32")) << 2 * bits);
  operation.preferNative();
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"mov", lowerMove},
    {"cvt", lowerConvertPair, "f16x2 bf16x2"},
    {"cvt", lowerConvertToTf32, "tf32"},
    {"cvt", lowerConvertAndPack, "pack"},
    {"cvt", lowerConvert},
});

}  // namespace

std::string smallFloatPrefix(Type type) {
  return std::string(type.kind == Type::Kind::Half ? "__cocl_half" : "__cocl_bfloat16") +
         (type.lanes == 2 ? "2_" : "_");
}

Value widen(const Value& value) {
  return value.type.isSmallFloat() ? value.builder->call(smallFloatPrefix(value.type) + "widen", kF32, {value}) : value;
}

Value narrow(const Value& value, Type type, const std::string& rounding) {
  static const std::map<std::string, __cocl::Rounding> directions = {
      {"rz", __cocl::kTowardsZero}, {"rp", __cocl::kUpwards}, {"rm", __cocl::kDownwards}};
  Builder& builder = *value.builder;
  if (value.type == type) return value;
  if (rounding == "rn") return builder.call(smallFloatPrefix(type) + "narrow", type, {value});
  return builder.call(smallFloatPrefix(type) + "narrow_towards", type,
                      {value, builder.constant(kU32, directions.at(rounding))});
}

std::span<const Opcode> conversionOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
