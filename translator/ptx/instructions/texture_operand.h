// The operand [handle, {coordinates}] of the texture and surface instructions.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "include/cocl/texture_layout.h"
#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {

// The address of a __cocl::Texture, as a number. The operand names an object's register, or a reference.
Value readHandle(Operation& operation, size_t index);

Value readTextureField(const Value& handle, size_t offset, Type type);

// The elements of a vector, however it is written, or a scalar alone.
std::vector<Operand> elementsIn(Operation& operation, const Operand& operand);

// The first `count` of them, since PTX pads vectors, and then zeros up to three.
Values readAxes(Operation& operation, std::span<const Operand> elements, size_t count, Type type);

struct Place {
  Value handle;
  size_t axes = 0;
  bool isCube = false;
  bool isLayered = false;
  Values coordinates;  // three
  Value layer;         // 0 without layers
};

// Takes one of `geometries`, such as "a2d", and reads the operand by it.
Place readPlace(Operation& operation, size_t index, std::string_view geometries, Type coordinateType);

}  // namespace cocl::ptx
