#include "translator/ptx/instructions/texture_operand.h"

namespace cocl::ptx {

Value readHandle(Operation& operation, size_t index) {
  const Operand& address = operation.operand(index);
  if (address.kind != Operand::Kind::Address || address.name.empty() || address.bits != 0)
    throw Error("operand " + std::to_string(index + 1) + " should be a texture or a surface in brackets");
  Operand name;
  name.name = address.name;
  if (operation.registers().lanesOf(name.name) != 0 || operation.findTextureReference(name.name))
    return operation.read(name, kU64);
  return operation.builder().load(operation.readAddress(name, Space::Generic), kU64);
}

Value readTextureField(const Value& handle, size_t offset, Type type) {
  return handle.builder->load(handle.builder->offset(handle.as(kPointer), offset), type);
}

std::vector<Operand> elementsIn(Operation& operation, const Operand& operand) {
  if (operand.kind == Operand::Kind::Vector) return operand.elements;
  const int lanes = operand.selector.empty() ? operation.registers().lanesOf(operand.name) : 1;
  return lanes > 1 ? lanesOf(operand, lanes).elements : std::vector{operand};
}

Values readAxes(Operation& operation, std::span<const Operand> elements, size_t count, Type type) {
  if (elements.size() < count) throw Error("too few coordinates");
  Values values(3, operation.builder().constant(type, 0));
  for (size_t axis = 0; axis < count; ++axis) values[axis] = operation.read(elements[axis], type);
  return values;
}

Place readPlace(Operation& operation, size_t index, std::string_view geometries, Type coordinateType) {
  const std::string geometry = operation.requireOneOf(geometries);
  Place place;
  place.handle = readHandle(operation, index);
  place.isCube = geometry.ends_with("cube");
  place.isLayered = geometry.starts_with('a');
  place.axes = place.isCube ? 3 : geometry[geometry.size() - 2] - '0';
  const std::vector<Operand>& rest = operation.operand(index).elements;
  if (rest.size() != 1) throw Error(rest.empty() ? "too few coordinates" : "a separate sampler is not supported");
  const std::vector<Operand> elements = elementsIn(operation, rest.front());
  place.layer = place.isLayered ? operation.read(elements.front(), kS32) : operation.builder().constant(kS32, 0);
  place.coordinates =
      readAxes(operation, std::span(elements).subspan(place.isLayered ? 1 : 0), place.axes, coordinateType);
  return place;
}

}  // namespace cocl::ptx
