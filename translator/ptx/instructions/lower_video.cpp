// The video instructions: arithmetic on selected bytes and half-words, wide enough that nothing overflows on the way.
#include <algorithm>
#include <array>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

constexpr std::string_view kWordTypes = "u32 s32";

// The part of a word that a scalar instruction's selector names: all of it, a byte or a half-word.
struct Part {
  int bits = 32;
  int index = 0;
};

Part takePart(Operation& operation, size_t operand) {
  const std::string selector = operation.takeSelector(operand);
  if (selector.empty()) return {};
  if (!isListed(selector, "b0 b1 b2 b3 h0 h1")) throw Error("unknown selector '." + selector + "'");
  return {selector[0] == 'b' ? 8 : 16, selector[1] - '0'};
}

Value readPart(Operation& operation, size_t operand, Type type) {
  const Part part = takePart(operation, operand);
  return operation.read(operand, type).part(type.withBits(part.bits), part.index).to(kS64);
}

Value replacePart(const Value& word, Part part, const Value& value) {
  const uint64_t mask = ((uint64_t{1} << part.bits) - 1) << (part.index * part.bits);
  return (word & ~mask) | (value.to(word.type) << part.index * part.bits & mask);
}

// `name` is an opcode without its lane count, or the name of a secondary operation.
Value combine(std::string_view name, const Value& a, const Value& b) {
  if (name.ends_with("add")) return a + b;
  if (name.ends_with("sub")) return a - b;
  if (name.ends_with("absdiff")) return absolute(a - b);
  if (name.ends_with("avrg")) return (a + b + (a + b >= 0).to(a.type)) >> 1;
  return name.ends_with("min") ? minimum(a, b) : maximum(a, b);
}

void lowerScalar(Operation& operation) {
  const std::string& opcode = operation.opcode();
  const Type type = opcode == "vset" ? kU32 : operation.takeType(kWordTypes);
  const Value a = readPart(operation, 1, operation.takeType(kWordTypes));
  const Value b = readPart(operation, 2, operation.takeType(kWordTypes));
  Value result;
  if (opcode == "vset") {
    result = compare(operation.requireOneOf(kRelations), a, b).to(kS64);
  } else if (opcode == "vshl" || opcode == "vshr") {
    const Value count = operation.requireOneOf("wrap clamp") == "wrap" ? b & 31 : minimum(b, 32);
    result = opcode == "vshl" ? a << count << 30 >> 30 : a >> count;  // the hardware keeps 34 bits
  } else {
    result = combine(opcode, a, b);
  }
  const Part target = takePart(operation, 0);
  if (operation.take("sat")) result = saturate(result, type.withBits(target.bits));
  if (const std::string secondary = operation.takeOneOf("add min max"); !secondary.empty()) {
    result = combine(secondary, result, operation.read(3, type).to(kS64));
  } else if (target.bits < 32) {
    result = replacePart(operation.read(3, type), target, result);
  }
  operation.write(0, result.to(type));
  operation.preferNative();
}

void lowerMultiplyAdd(Operation& operation) {
  constexpr Type kWide = kS64;
  operation.takeType(kWordTypes);  // the operands decide the result's sign
  const Type left = operation.takeType(kWordTypes), right = operation.takeType(kWordTypes);
  const bool negateProduct = operation.takeNegation(1) != operation.takeNegation(2);
  const bool negateAddend = operation.takeNegation(3);
  const Type type = left.isSigned() || right.isSigned() || negateProduct || negateAddend ? kS32 : kU32;
  // NVIDIA's assembler takes whole words as signed, whatever the manual says, and programs were tested with that.
  const auto widened = [&](const Value& word) { return word.to(kS32).to(kWide); };
  const Value a = widened(readPart(operation, 1, left)), b = widened(readPart(operation, 2, right));
  const Value c = widened(operation.read(3, type));
  Value result = (negateProduct ? -a : a) * b + (negateAddend ? -c : c) + (operation.take("po") ? 1 : 0);
  if (const std::string scale = operation.takeOneOf("shr7 shr15"); !scale.empty()) {
    result = (result.to(type.isSigned() ? kS64 : kU64) >> (scale == "shr7" ? 7 : 15)).to(kWide);
  }
  operation.write(0, (operation.take("sat") ? saturate(result, type) : result).to(type));
  operation.preferNative();
}

// The digits of a selector such as .b3210, lowest lane first. Without one, they count up from `first`.
std::vector<int> takeLanes(Operation& operation, size_t operand, int lanes, int first) {
  const std::string selector = operation.takeSelector(operand);
  std::vector<int> digits;
  for (int lane = 0; selector.empty() && lane < lanes; ++lane) digits.push_back(first + lane);
  for (size_t i = selector.size(); i > 1; --i) digits.push_back(selector[i - 1] - '0');
  const int limit = operand == 0 ? lanes : 2 * lanes;
  const bool valid = (selector.empty() || selector[0] == (lanes == 4 ? 'b' : 'h')) &&
                     (operand == 0 || std::ssize(digits) == lanes) &&
                     std::ranges::all_of(digits, [&](int digit) { return digit >= 0 && digit < limit; });
  if (!valid) throw Error("unknown selector '." + selector + "'");
  return digits;
}

void lowerLanes(Operation& operation) {
  const std::string_view name = std::string_view(operation.opcode()).substr(0, operation.opcode().size() - 1);
  const int lanes = operation.opcode().back() - '0', bits = 32 / lanes;
  const Type type = name == "vset" ? kU32 : operation.takeType(kWordTypes);
  const Type left = operation.takeType(kWordTypes), right = operation.takeType(kWordTypes);
  const std::string relation = name == "vset" ? operation.requireOneOf(kRelations) : "";
  const bool saturating = operation.take("sat"), summing = operation.take("add");
  const std::vector<int> targets = takeLanes(operation, 0, lanes, 0);
  const std::vector<int> fromLeft = takeLanes(operation, 1, lanes, 0),
                         fromRight = takeLanes(operation, 2, lanes, lanes);
  const Values words = {operation.read(1, kU32), operation.read(2, kU32)};
  const auto source = [&](int lane, Type sign) {
    return words[lane / lanes].part(sign.withBits(bits), lane % lanes).to(kS32);
  };
  Value result = operation.read(3, kU32);
  for (const int lane : targets) {
    const Value a = source(fromLeft[lane], left), b = source(fromRight[lane], right);
    Value value = relation.empty() ? combine(name, a, b) : compare(relation, a, b).to(kS32);
    if (saturating) value = saturate(value, type.withBits(bits));
    result = summing ? result + value : replacePart(result, {bits, lane}, value);
  }
  operation.write(0, result);
  operation.preferNative();
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"vadd vsub vabsdiff vmin vmax vshl vshr vset", lowerScalar},
    {"vmad", lowerMultiplyAdd},
    {"vadd2 vsub2 vavrg2 vabsdiff2 vmin2 vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4", lowerLanes},
});

}  // namespace

std::span<const Opcode> videoOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
