// Emits the code that moves and multiplies tiles. A tile is a matrix in the layout that the target multiplies fastest:
// a matrix unit's, or else the one in which each lane works alone.
#pragma once

#include <llvm/ADT/StringMap.h>
#include "translator/ir/device_library.h"
#include "translator/matrix/units.h"

namespace cocl::matrix {

// A lane's share of a matrix.
using Words = SmallVector<Value*, 8>;

// Marks the accesses of a load or store, which cannot conflict with each other.
inline constexpr StringLiteral kTileAccess = "cocl.tile-access";

struct Product {
  Operand a;
  Operand b;
  Operand c;
  Operand d;
};

struct Memory {
  Value* start = nullptr;
  Value* stride = nullptr;  // in elements
  bool isColumnMajor = false;
  bool isShared = false;
};

class TileBuilder {
 public:
  TileBuilder(IRBuilderBase& builder, const DeviceLibrary& library, std::optional<Unit> unit)
      : builder_(builder), library_(library), unit_(std::move(unit)) {}

  [[nodiscard]] bool isOnUnit(const Operand& operand) const { return unit_ && unit_->takes(operand); }
  [[nodiscard]] bool spansTwoWarps(const Operand& operand) const { return isOnUnit(operand) && unit_->holdsTwoWarps(); }
  [[nodiscard]] Layout tileLayout(const Operand& operand) const {
    return isOnUnit(operand) ? unit_->layoutOf(operand) : loneLayout(operand);
  }
  [[nodiscard]] Layout fragmentLayout(const Operand& operand) const;

  Words convert(const Words& words, const Layout& from, const Layout& to);
  // `memory` has an element for each warp in the layout.
  Words load(const Operand& operand, const Layout& layout, ArrayRef<Memory> memory);
  void store(const Words& words, const Operand& operand, const Layout& layout, ArrayRef<Memory> memory);
  // Takes and gives tiles.
  Words multiply(const Product& product, const Words& a, const Words& b, const Words& c);

  // An integer as that warp of the sub-group has it, where each warp's lanes agree on it.
  Value* ofWarp(Value* value, unsigned warp);

 private:
  class Addresses;

  Value* laneIn(const Layout& layout);
  Value* read(Value* word, Value* lane, const Layout& layout);
  Value* toNumber(Value* bits, Element element);
  Value* fromNumber(Value* number, Element element);
  Words multiplyAlone(const Product& product, const Words& a, const Words& b, Words sums);
  Words multiplyOnUnit(const Unit& unit, const Product& product, const Words& a, const Words& b, Words sums);
  Words callAcrossLanes(StringRef name, ArrayRef<Value*> record);
  Value* callLibrary(StringRef name, ArrayRef<Value*> arguments);

  IRBuilderBase& builder_;
  const DeviceLibrary& library_;
  const std::optional<Unit> unit_;
  StringMap<Function*> imported_;
};

}  // namespace cocl::matrix
