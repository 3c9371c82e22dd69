// Floating-point arithmetic.
#include <array>
#include <functional>
#include <map>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

uint64_t signBit(Type type) { return uint64_t{1} << (type.bits - 1); }
Value bitsOf(const Value& value) { return value.as(unsignedType(value.type.bits)); }
Value magnitudeBits(const Value& value) { return bitsOf(value) & (signBit(value.type) - 1); }

uint64_t smallestNormalBits(Type type) {
  if (type.isSmallFloat()) return type.kind == Type::Kind::Half ? 1U << 10 : 1U << 7;
  return uint64_t{1} << (type.bits == 32 ? 23 : 52);
}

uint64_t infinityBits(Type type) { return signBit(type) - smallestNormalBits(type); }
Value canonicalNan(Builder& builder, Type type) { return builder.constant(type, signBit(type) - 1); }

// Reads `count` operands, and applies `compute` to each lane of them, with the modifiers that all opcodes share.
void lowerLanes(Operation& operation, size_t count, const std::function<Value(const Values&)>& compute) {
  const Type type = operation.takeType(kFloatTypes);
  const bool flushing = operation.take("ftz"), saturating = operation.take("sat"), rectifying = operation.take("relu");
  if (type.isSmallFloat() || flushing || saturating) operation.preferNative();
  Values operands, results;
  for (size_t i = 1; i <= count; ++i) operands.push_back(operation.read(i, type));
  for (int lane = 0; lane < type.lanes; ++lane) {
    Values arguments;
    for (const Value& operand : operands) {
      const Value argument = type.lanes == 1 ? operand : operand.part(type.lane(), lane);
      arguments.push_back(flushing ? flushSubnormal(argument) : argument);
    }
    Value result = narrow(compute(arguments), type.lane());
    if (flushing) result = flushSubnormal(result);
    if (saturating) result = clampToUnit(result);
    results.push_back(rectifying ? clampToPositive(result) : result);
  }
  operation.write(0, type.lanes == 1 ? results.front() : join(results));
}

// CUDA's intrinsic for one rounding, such as __fadd_rz or __dsqrt_rn.
Value callRounded(Operation& operation, const std::string& name, const std::string& rounding, const Values& arguments) {
  const Type type = arguments.front().type;
  if (type.isSmallFloat()) throw Error("the modifier '." + rounding + "' is not supported here");
  const std::string stem = name != "fma" ? (type == kF32 ? "f" : "d") + name : type == kF32 ? "fmaf" : "fma";
  operation.preferNative();
  return operation.builder().call("__" + stem + roundingSuffix(rounding), type, arguments);
}

// A float has over twice the precision of a small float, so rounding these through it is exact.
void lowerAddOrMultiply(Operation& operation) {
  const std::string rounding = operation.takeOneOf(kRoundings), &opcode = operation.opcode();
  lowerLanes(operation, 2, [&](const Values& x) {
    if (!rounding.empty() && rounding != "rn") {
      return callRounded(operation, opcode == "mul" ? "mul" : "add", rounding, {x[0], opcode == "sub" ? -x[1] : x[1]});
    }
    const Value a = widen(x[0]), b = widen(x[1]);
    const Value result = opcode == "mul" ? a * b : opcode == "add" ? a + b : a - b;
    return rounding.empty() ? contractible(result) : result;
  });
}

void lowerFused(Operation& operation) {
  Builder& builder = operation.builder();
  const std::string rounding = operation.requireOneOf(kRoundings);
  lowerLanes(operation, 3, [&](const Values& x) {
    const Type type = x[0].type;
    if (rounding != "rn") return callRounded(operation, "fma", rounding, x);
    return type.isSmallFloat() ? builder.call(smallFloatPrefix(type) + "fma", type, x)
                               : builder.intrinsic("fma", type, x);
  });
}

// What CUDA's intrinsic of that name calls, such as __sinf. Where subnormals are flushed, a cheaper form will do.
Value callApproximate(const std::string& name, bool flushing, const Values& arguments) {
  return arguments.front().builder->call((flushing ? "__cocl_fast_" : "__") + name + "f", kF32, arguments);
}

// div, rcp and sqrt.
void lowerQuotientOrRoot(Operation& operation) {
  Builder& builder = operation.builder();
  const std::string mode = operation.requireOneOf("approx full rn rz rm rp"), &opcode = operation.opcode();
  const bool rounded = isListed(mode, kRoundings);
  if (operation.has("f16 f16x2 bf16 bf16x2")) throw Error("expected one of the modifiers: f32 f64");
  lowerLanes(operation, opcode == "div" ? 2 : 1, [&](Values x) {
    if (opcode == "sqrt") {
      return rounded ? callRounded(operation, "sqrt", mode, x) : builder.intrinsic("sqrt", x[0].type, x);
    }
    // PTX defines it as zero for a divisor above 2^126.
    if (opcode == "div" && mode == "approx" && x[0].type == kF32)
      return callApproximate("fdivide", operation.has("ftz"), x);
    if (opcode == "rcp") x.insert(x.begin(), builder.number(x[0].type, 1));
    return rounded ? callRounded(operation, "div", mode, x) : x[0] / x[1];
  });
  operation.preferNative();
}

void lowerApproximation(Operation& operation) {
  static const std::map<std::string, std::string> functions = {
      {"sin", "sin"}, {"cos", "cos"}, {"lg2", "log2"}, {"ex2", "exp2"}, {"tanh", "tanh"}};
  operation.requireOneOf("approx");
  const bool flushing = operation.has("ftz");
  lowerLanes(operation, 1, [&](const Values& x) {
    const Value a = widen(x[0]);
    if (operation.opcode() == "rsqrt") return 1.0 / operation.builder().intrinsic("sqrt", a.type, {a});
    if (a.type != kF32) throw Error("expected a type of at most 32 bits");
    return callApproximate(functions.at(operation.opcode()), flushing, {a});
  });
  operation.preferNative();
}

void lowerSign(Operation& operation) {
  lowerLanes(operation, 1, [&](const Values& x) {
    const Value& a = x[0];
    if (!a.type.isSmallFloat()) return operation.opcode() == "abs" ? absolute(a) : -a;
    return (operation.opcode() == "abs" ? magnitudeBits(a) : bitsOf(a) ^ signBit(a.type)).as(a.type);
  });
}

void lowerCopySign(Operation& operation) {
  const Type type = operation.takeType("f32 f64");
  const Value sign = operation.read(1, type), magnitude = operation.read(2, type);
  operation.write(0, operation.builder().intrinsic("copysign", type, {magnitude, sign}));
}

// Unlike C's, these put -0 below +0.
void lowerExtreme(Operation& operation) {
  const bool least = operation.opcode() == "min", propagating = operation.take("NaN");
  const bool ofMagnitudes = operation.take("xorsign");
  if (ofMagnitudes) operation.requireOneOf("abs");
  lowerLanes(operation, 2, [&](Values x) {
    std::optional<Value> sign;
    if (ofMagnitudes) {
      sign = (bitsOf(x[0]) ^ bitsOf(x[1])) & signBit(x[0].type);
      for (Value& value : x) value = magnitudeBits(value).as(value.type);
    }
    const Value a = widen(x[0]), b = widen(x[1]), first = bitsOf(x[0]), second = bitsOf(x[1]);
    const Value chosen = select((least ? a < b : a > b) | isNan(b), first, second);
    const Value extreme = select(a == b, least ? first | second : first & second, chosen);
    const Value result = (sign ? extreme | *sign : extreme).as(x[0].type);
    const Value unordered = propagating ? isNan(a) | isNan(b) : isNan(a) & isNan(b);
    return select(unordered, canonicalNan(operation.builder(), result.type), result);
  });
  operation.preferNative();
}

void lowerTest(Operation& operation) {
  const Type type = operation.takeType("f32 f64");
  const Value bits = magnitudeBits(operation.read(1, type));
  const Value finite = bits<infinityBits(type), nan = bits> infinityBits(type);
  const Value subnormal = (bits != 0) & (bits < smallestNormalBits(type));
  const std::map<std::string, Value> answers = {
      {"finite", finite},  {"infinite", ~finite & ~nan},    {"number", ~nan},
      {"notanumber", nan}, {"normal", finite & ~subnormal}, {"subnormal", subnormal}};
  operation.write(0, answers.at(operation.requireOneOf("finite infinite number notanumber normal subnormal")));
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"add sub mul", lowerAddOrMultiply, kFloatTypes},
    {"fma mad", lowerFused, kFloatTypes},
    {"div rcp sqrt", lowerQuotientOrRoot, kFloatTypes},
    {"sin cos lg2 ex2 tanh rsqrt", lowerApproximation},
    {"abs neg", lowerSign, kFloatTypes},
    {"copysign", lowerCopySign},
    {"min max", lowerExtreme, kFloatTypes},
    {"testp", lowerTest},
});

}  // namespace

std::string roundingSuffix(const std::string& rounding) {
  if (rounding == "rm") return "_rd";
  return rounding == "rp" ? "_ru" : '_' + rounding;
}

Value oneOf(Builder& builder, Type type) {
  return builder.constant(type, signBit(type) / 2 - smallestNormalBits(type));
}

Value flushSubnormal(const Value& value) {
  const Value zero = (bitsOf(value) & signBit(value.type)).as(value.type);
  return select(magnitudeBits(value) < smallestNormalBits(value.type), zero, value);
}

Value clampToFinite(const Value& value) {
  return select(magnitudeBits(value) == infinityBits(value.type), (bitsOf(value) - 1).as(value.type), value);
}

Value clampToUnit(const Value& value) {
  Builder& builder = *value.builder;
  const Value wide = widen(value);
  return select(wide > 0, select(wide < 1, value, oneOf(builder, value.type)), builder.constant(value.type, 0));
}

Value clampToPositive(const Value& value) {
  Builder& builder = *value.builder;
  const Value wide = widen(value);
  return select(isNan(wide), canonicalNan(builder, value.type),
                select(wide > 0, value, builder.constant(value.type, 0)));
}

std::span<const Opcode> floatOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
