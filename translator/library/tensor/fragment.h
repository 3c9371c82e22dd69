// Which elements of a matrix each lane holds. It is the layout of mma.sync, and for 16 x 16 tiles that of wmma on
// sm_80.
//
// A matrix is cut into tiles of eight lines: rows, or for B columns. Lanes 4g to 4g + 3 share line g of every tile,
// each with one register of it, or for an accumulator two elements.
#pragma once

#include "cocl/warp.h"
#include "translator/library/primitives.h"
#include "translator/library/tensor/matrix.h"

namespace cocl::matrix {

inline constexpr int kTileLines = 8;
inline constexpr int kLanesPerLine = 4;
inline constexpr uint32_t kWholeWarp = ~0U;

struct Position {
  int row;
  int column;
};

DEVICE inline int laneId() { return __nvvm_read_ptx_sreg_laneid(); }

DEVICE inline int elementsPerRegister(Element element) { return bitsOf(element) == 64 ? 1 : 32 / bitsOf(element); }

// Where the calling lane's element `index` lies. The tiles of B run along k first; the others run down their rows.
DEVICE inline Position positionOf(Shape shape, Role role, Element element, int index) {
  const int group = laneId() / kLanesPerLine, member = laneId() % kLanesPerLine;
  const int run = role == Role::Accumulator ? 2 : elementsPerRegister(element), tileWidth = run * kLanesPerLine;
  const int tile = index / run, along = member * run + index % run;
  if (role == Role::B) {
    const int tilesDown = shape.k / tileWidth;
    return {tile % tilesDown * tileWidth + along, tile / tilesDown * kTileLines + group};
  }
  const int tilesDown = shape.m / kTileLines;
  return {tile % tilesDown * kTileLines + group, tile / tilesDown * tileWidth + along};
}

// Elements are packed from the low bits up, in registers and in memory alike.
DEVICE inline uint64_t readElement(const void* elements, uint64_t index, Element element) {
  const int bits = bitsOf(element);
  switch (bits) {
    case 64: return static_cast<const uint64_t*>(elements)[index];
    case 32: return static_cast<const uint32_t*>(elements)[index];
    case 16: return static_cast<const uint16_t*>(elements)[index];
    default: return static_cast<const uint8_t*>(elements)[index * bits / 8] >> (index * bits % 8) & ((1U << bits) - 1);
  }
}

// Elements narrower than a byte must be written in order.
DEVICE inline void writeElement(void* elements, uint64_t index, Element element, uint64_t value) {
  const int bits = bitsOf(element);
  switch (bits) {
    case 64: static_cast<uint64_t*>(elements)[index] = value; break;
    case 32: static_cast<uint32_t*>(elements)[index] = value; break;
    case 16: static_cast<uint16_t*>(elements)[index] = value; break;
    default:
      uint8_t& byte = static_cast<uint8_t*>(elements)[index * bits / 8];
      const int shift = index * bits % 8;
      byte = (shift == 0 ? 0 : byte) | value << shift;
  }
}

}  // namespace cocl::matrix
