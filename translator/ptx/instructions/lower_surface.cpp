// Surface loads, stores and reductions, by the rules of surfacePlace in cocl/texture_sampling.h.
#include <array>

#include "translator/ptx/instructions/opcodes.h"
#include "translator/ptx/instructions/texture_operand.h"

namespace cocl::ptx {
namespace {

using __cocl::Texture;

// Runs `access` on the address of `bytes` bytes, or `miss` if they lie outside and the mode is .zero.
void atPlace(Operation& operation, size_t index, int bytes, bool countsTexels,
             const std::function<void(const Value&)>& access, const std::function<void()>& miss = {}) {
  Builder& builder = operation.builder();
  const Place place = readPlace(operation, index, "1d 2d 3d a1d a2d", kS32);
  const std::string mode = operation.requireOneOf("trap clamp zero");
  const auto field = [&](size_t offset, Type type) { return readTextureField(place.handle, offset, type); };
  const Value texelBytes = field(offsetof(Texture, texelBytes), kU8).to(kS32);
  const Values sizes = {field(offsetof(Texture, width), kS32) * texelBytes - (bytes - 1),
                        field(offsetof(Texture, height), kS32), field(offsetof(Texture, depth), kS32)};
  const Values pitches = {builder.constant(kU64, 1), field(offsetof(Texture, rowPitch), kU32).to(kU64),
                          field(offsetof(Texture, slicePitch), kU64)};
  Values at = place.coordinates;
  if (countsTexels) at[0] = at[0] * texelBytes;
  if (place.isLayered) at[2] = place.layer;

  Value pointer = field(offsetof(Texture, data), kU64).as(kPointer), inside = builder.constant(kPredicate, 1);
  for (size_t axis = at.size(); axis-- > 0;) {
    if (axis >= place.axes && !(axis == 2 && place.isLayered)) continue;
    if (mode == "clamp") at[axis] = maximum(minimum(at[axis], sizes[axis] - 1), 0);
    inside = inside & (at[axis] >= 0) & (at[axis] < sizes[axis]);
    pointer = builder.offset(pointer, at[axis].as(kU32).to(kU64) * pitches[axis]);
  }
  if (mode == "clamp") return access(pointer);
  builder.when(
      inside, [&] { access(pointer); },
      [&] {
        if (mode == "trap") builder.intrinsic("trap", {});
        if (miss) miss();
      });
}

struct Elements {
  Type type;
  int count = 1;
};

Elements takeElements(Operation& operation) {
  if (operation.has("p")) throw Error("formatted access to a surface is not supported");
  operation.requireOneOf("b");
  operation.take("ca cg cs cv wb wt");
  const std::string vector = operation.takeOneOf("v2 v4");
  const int count = vector.empty() ? 1 : vector[1] - '0';
  return {operation.takeType(count == 4 ? "b8 b16 b32" : "b8 b16 b32 b64"), count};
}

void lowerLoad(Operation& operation) {
  Builder& builder = operation.builder();
  const Access access = operation.has("cg cv") ? Access::Volatile : Access::Plain;
  const auto [type, count] = takeElements(operation);
  atPlace(
      operation, 1, type.bytes() * count, false,
      [&](const Value& pointer) { operation.writeVector(0, builder.loadVector(pointer, type, count, access)); },
      [&] { operation.writeVector(0, Values(count, builder.constant(type, 0))); });
}

void lowerStore(Operation& operation) {
  const Access access = operation.has("cg wt") ? Access::Volatile : Access::Plain;
  const auto [type, count] = takeElements(operation);
  const Values values = operation.readVector(1, type, count);
  atPlace(operation, 0, type.bytes() * count, false,
          [&](const Value& pointer) { operation.builder().storeVector(pointer, values, access); });
}

void lowerReduce(Operation& operation) {
  const bool formatted = operation.requireOneOf("b p") == "p";
  const std::string name = operation.requireOneOf("add min max and or");
  const bool compares = name == "min" || name == "max";
  // A handle does not say whether its words are signed.
  if (formatted && compares) throw Error("a formatted minimum or maximum is not supported");
  const Type type = operation.takeType("u32 u64 s32 s64 b32 b64");
  const Value value = operation.readVector(1, type, 1).front();
  atPlace(operation, 0, type.bytes(), formatted, [&](const Value& pointer) {
    operation.builder().atomic(compares && !type.isSigned() ? 'u' + name : name, pointer, value, Scope::Device);
  });
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"suld", lowerLoad},
    {"sust", lowerStore},
    {"sured", lowerReduce},
});

}  // namespace

std::span<const Opcode> surfaceOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
