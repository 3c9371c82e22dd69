// Conversions to and from pairs of 8-bit floats. Never native, so that they run on NVIDIA's GPUs before sm_89 too.
#include <array>
#include <cmath>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

constexpr Type kF16{Type::Kind::Half, 16};
constexpr int kFloatFractionBits = 23, kFloatBias = 127;
constexpr uint32_t kSign = 0x80, kNan = 0x7F;

struct Format {
  int fractionBits;
  int bias;
  double greatest;
};

constexpr Format kE4m3{3, 7, 448}, kE5m2{2, 15, 57344};

// To nearest even, and at most to the greatest finite number.
Value encode(const Value& value, const Format& format) {
  const Value magnitude = minimum(absolute(value), format.greatest), bits = magnitude.as(kU32);
  const int dropped = kFloatFractionBits - format.fractionBits;
  const Value normal = ((bits + (bits >> dropped & 1) + ((1U << (dropped - 1)) - 1)) >> dropped) -
                       ((kFloatBias - format.bias) << format.fractionBits);
  // The last place of this float is the smallest subnormal, so adding it rounds.
  const Value rounder = value.builder->number(kF32, std::ldexp(1.0, 1 - format.bias + dropped));
  const Value subnormal = (magnitude + rounder).as(kU32) - rounder.as(kU32);
  const Value code = select(magnitude < std::ldexp(1.0, 1 - format.bias), subnormal, normal);
  return select(isNan(value), kNan, code | (value.as(kU32) >> 24 & kSign)).to(kU8);
}

// An e5m2 number is the high byte of a half. The bits of an e4m3 number, put in a half's places, are 256 times less.
Value decode(const Value& code, bool isE4m3) {
  const Value bits = code.to(kU16), magnitude = bits & ~kSign;
  const Value nan = code.builder->constant(kF16, 0x7FFF);
  if (!isE4m3) return select(magnitude > 0x7C, nan, (bits << 8).as(kF16));
  const Value scaled = ((bits & kSign) << 8 | magnitude << 7).as(kF16);
  return select(magnitude == kNan, nan, narrow(widen(scaled) * 256.0, kF16));
}

void lowerConvert(Operation& operation) {
  operation.requireOneOf("rn");
  const bool rectifying = operation.take("relu");
  const bool widens = !isListed(operation.instruction().modifiers.back(), "f32 f16x2");
  const bool isE4m3 = operation.requireOneOf("e4m3x2 e5m2x2") == "e4m3x2";
  const Type other = operation.takeType(widens ? "f16x2" : "f32 f16x2");
  if (!widens) operation.requireOneOf("satfinite");
  const auto rectified = [&](const Value& value) { return rectifying ? clampToPositive(value) : value; };
  Values lanes;
  for (const int lane : {0, 1}) {
    if (widens) {
      lanes.push_back(rectified(decode(operation.read(1, kU16).part(kU8, lane), isE4m3)));
    } else {
      const Value source = other == kF32 ? operation.read(2 - lane, kF32) : operation.read(1, other).part(kF16, lane);
      lanes.push_back(encode(rectified(widen(source)), isE4m3 ? kE4m3 : kE5m2));
    }
  }
  operation.write(0, join(lanes));
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"cvt", lowerConvert, "e4m3x2 e5m2x2"}});

}  // namespace

std::span<const Opcode> eightBitFloatOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
