// Which elements of a matrix each lane holds. In all the layouts that hardware uses, every bit of a lane's number and
// of an element's index stands for one bit of the element's position, so a layout is a list of those bits.
#pragma once

#include "translator/ir/llvm.h"
#include "translator/library/tensor/matrix.h"

namespace cocl::matrix {

// A position has three fields. Its line is a row of A or of an accumulator, or a column of B. The second field counts
// along that line. The third tells apart the matrices of two warps that share a sub-group.
using Position = uint32_t;

constexpr Position line(unsigned bit) { return 1U << bit; }
constexpr Position along(unsigned bit) { return 1U << (8 + bit); }
inline constexpr Position kSecondWarp = 1U << 16;
inline constexpr Position kAllLines = along(0) - 1;
inline constexpr Position kAllAlong = kSecondWarp - along(0);
// Stands for a bit that makes no difference, so that two lanes or two indices have the same element.
inline constexpr Position kSame = 0;

struct Layout {
  SmallVector<Position, 6> lanes;     // from the lowest bit up
  SmallVector<Position, 8> elements;  // likewise
  unsigned perWord = 1;               // consecutive elements share a word, from its low bits up

  [[nodiscard]] unsigned words() const { return (1U << elements.size()) / perWord; }
  // The part of an element's position that does not depend on the lane.
  [[nodiscard]] Position positionOf(unsigned element) const;
  bool operator==(const Layout&) const = default;
};

// A matrix as one operand of an operation.
struct Operand {
  Shape shape;
  Role role = Role::A;
  Element element = Element::F16;

  // The bits that its positions have.
  [[nodiscard]] Position extent() const;
  [[nodiscard]] unsigned perWord() const { return 32 / bitsOf(element); }
  [[nodiscard]] std::tuple<Position, Role, Element> key() const { return {extent(), role, element}; }
};

// What a program sees in its fragments; see library/tensor/fragment.h.
Layout cudaLayout(const Operand& operand);

// The layout in which a lane can multiply alone: it has all of the lines of A and B that its own results need.
Layout loneLayout(const Operand& operand);

// Appends those of the bits that the layout lacks to its elements, the lowest first.
void complete(Layout& layout, Position bits);

// Moves each bit of `value` to the bits that stand at its place in `targets`.
Value* scatterBits(IRBuilderBase& builder, Value* value, ArrayRef<uint32_t> targets);

}  // namespace cocl::matrix
