// Texture fetches. They call what CUDA's texture functions call, in library/texture/sampling.cu, whose mangled names
// are a stored format. Each asks for four channels, and module/narrow_fetches.cpp then leaves out those that are
// unused.
#include <array>

#include "translator/ptx/instructions/opcodes.h"
#include "translator/ptx/instructions/texture_operand.h"

namespace cocl::ptx {
namespace {

constexpr int kChannels = 4;

// `parameters` and `more`, the template arguments after the number of channels, are mangled.
std::string samplerName(const std::string& name, const std::string& more, const std::string& parameters) {
  return "_ZN6__cocl" + std::to_string(name.size()) + name + "ILi4E" + more + "EENS_5TexelE" + parameters;
}

Values fetch(const std::string& function, const Values& arguments) {
  return arguments.front().builder->callForWords(function, kChannels, arguments);
}

Value levelOfGradient(Operation& operation, size_t index, const Place& place) {
  const Values gradient = readAxes(operation, elementsIn(operation, operation.operand(index)), place.axes, kF32);
  Values arguments = {place.handle};
  if (place.isCube) arguments.insert(arguments.end(), place.coordinates.begin(), place.coordinates.end());
  arguments.insert(arguments.end(), gradient.begin(), gradient.end());
  return operation.builder().callReading(
      place.isCube ? "_ZN6__cocl19levelOfCubeGradientEyffffff" : "_ZN6__cocl15levelOfGradientEyfff", kF32, arguments);
}

// The optional last operands: a vector of offsets, and a depth to compare with.
std::optional<Values> readShift(Operation& operation, size_t index, const Place& place) {
  if (operation.operandCount() <= index) return std::nullopt;
  const Operand& shift = operation.operand(index);
  if (operation.operandCount() > index + 1 || (shift.kind != Operand::Kind::Vector && operation.lengthOf(index) == 1))
    throw Error("a depth comparison is not supported");
  if (place.isCube) throw Error("a cubemap takes no offsets");
  return readAxes(operation, elementsIn(operation, shift), place.axes, kS32);
}

Values fetchByIndex(const Place& place, const std::optional<Values>& shift) {
  if (place.isCube) throw Error("a cubemap needs floating-point coordinates");
  Values at = place.coordinates;
  for (size_t axis = 0; shift && axis < at.size(); ++axis) at[axis] = at[axis] + (*shift)[axis];
  if (place.axes == 1 && !place.isLayered) return fetch(samplerName("fetchTexel", "", "yi"), {place.handle, at[0]});
  return fetch("__cocl_fetch_at", {place.handle, at[0], at[1], place.isLayered ? place.layer : at[2]});
}

Values sample(const Place& place, bool floats, const std::optional<Value>& level, const std::optional<Values>& shift) {
  Builder& builder = *place.handle.builder;
  const std::string axes = std::to_string(place.axes);
  Values arguments = {place.handle, place.coordinates[0], place.coordinates[1], place.coordinates[2], place.layer};
  if (shift) {
    arguments.push_back(builder.constant(kS32, level ? 1 : 0));
    arguments.push_back(level.value_or(builder.number(kF32, 0)));
    arguments.insert(arguments.end(), shift->begin(), shift->end());
    return fetch(std::string("__cocl_sample_shifted_") + (floats ? "floats" : "words") + axes, arguments);
  }
  const std::string more = std::string(floats ? "Lb1E" : "Lb0E") + (place.isCube ? "" : "Li" + axes + "E");
  if (!level) return fetch(samplerName(place.isCube ? "sampleCubemap" : "sampleTexture", more, "yfffi"), arguments);
  arguments.push_back(*level);
  return fetch(samplerName(place.isCube ? "sampleCubeMipmap" : "sampleMipmap", more, "yfffif"), arguments);
}

// {a, b, c, d} or {a, b, c, d}|resident. No array is sparse.
void writeTexel(Operation& operation, Values channels, Type type) {
  for (Value& channel : channels)
    channel = type.isSmallFloat() ? narrow(channel.as(kF32), type.lane()) : channel.as(type);
  if (type.lanes == 2) channels = {join({channels[0], channels[1]}), join({channels[2], channels[3]})};
  const Operand& destination = operation.operand(0);
  const bool isPair = destination.kind == Operand::Kind::Pair;
  const std::vector<Operand> elements = elementsIn(operation, isPair ? destination.elements[0] : destination);
  if (elements.size() != channels.size())
    throw Error("operand 1 should have " + std::to_string(channels.size()) + " elements");
  for (size_t i = 0; i < channels.size(); ++i) operation.write(elements[i], channels[i]);
  if (isPair) operation.write(destination.elements[1], operation.builder().constant(kPredicate, 1));
}

void lowerFetch(Operation& operation) {
  const Type type = operation.takeType(operation.requireOneOf("v4 v2") == "v4" ? "u32 s32 f16 f32" : "f16x2");
  const Type coordinateType = operation.takeType("s32 f32");
  const Place place = readPlace(operation, 1, "1d 2d 3d a1d a2d cube acube", coordinateType);
  const std::string mode = operation.takeOneOf("base level grad");
  if (coordinateType == kS32) {
    if (mode == "level" || mode == "grad") throw Error("a mipmap with integer coordinates is not supported");
    return writeTexel(operation, fetchByIndex(place, readShift(operation, 2, place)), type);
  }
  size_t next = 2;
  std::optional<Value> level;
  if (mode == "level") level = operation.read(next++, kF32);
  if (mode == "grad") {
    const Value alongX = levelOfGradient(operation, next++, place);
    level = maximum(alongX, levelOfGradient(operation, next++, place));
  }
  writeTexel(operation, sample(place, !type.isInteger(), level, readShift(operation, next, place)), type);
}

void lowerGather(Operation& operation) {
  Builder& builder = operation.builder();
  const Value channel = builder.constant(kS32, std::string_view("rgba").find(operation.requireOneOf("r g b a")));
  operation.requireOneOf("v4");
  const Type type = operation.takeType("u32 s32 f32");
  const Place place = readPlace(operation, 1, "2d a2d cube acube", operation.takeType("f32"));
  const std::optional<Values> shift = readShift(operation, 2, place);
  const Values& at = place.coordinates;
  Values texels;
  if (place.isCube) {
    texels = fetch("__cocl_gather_cube", {place.handle, at[0], at[1], at[2], place.layer, channel});
  } else if (shift || place.isLayered) {
    const Values by = shift.value_or(Values(2, builder.constant(kS32, 0)));
    texels = fetch("__cocl_gather_shifted", {place.handle, at[0], at[1], place.layer, channel, by[0], by[1]});
  } else {
    texels = fetch("_ZN6__cocl12gatherTexelsEyffi", {place.handle, at[0], at[1], channel});
  }
  writeTexel(operation, texels, type);
}

// txq and suq. The other questions have answers that PTX does not define, or that a handle does not hold.
void lowerQuery(Operation& operation) {
  using __cocl::Texture;
  const bool ofTexture = operation.opcode() == "txq", hasLevel = ofTexture && operation.take("level");
  const std::string question = operation.requireOneOf(
      ofTexture && !hasLevel ? "width height depth normalized_coords num_mipmap_levels" : "width height depth");
  operation.takeType("b32");
  Value handle = readHandle(operation, 1);
  if (!operation.operand(1).elements.empty()) throw Error("too many operands");
  const auto byteAt = [&](size_t offset) { return readTextureField(handle, offset, kU8).to(kU32); };
  if (question == "normalized_coords") return operation.write(0, byteAt(offsetof(Texture, normalizedCoordinates)));
  if (question == "num_mipmap_levels") return operation.write(0, byteAt(offsetof(Texture, levels)));
  if (hasLevel) {
    const Value level = minimum(operation.read(2, kU32), byteAt(offsetof(Texture, levels)) - 1);
    handle = handle + level.to(kU64) * sizeof(Texture);
  }
  const size_t field = question == "width"    ? offsetof(Texture, width)
                       : question == "height" ? offsetof(Texture, height)
                                              : offsetof(Texture, depth);
  operation.write(0, readTextureField(handle, field, kU32));
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"tex", lowerFetch},
    {"tld4", lowerGather},
    {"txq suq", lowerQuery},
});

}  // namespace

std::span<const Opcode> textureOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
