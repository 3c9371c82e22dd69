#include "translator/matrix/layout.h"

#include <map>

namespace cocl::matrix {

Position Layout::positionOf(unsigned element) const {
  Position position = 0;
  for (const auto [bit, meaning] : enumerate(elements)) position |= (element >> bit & 1) != 0 ? meaning : 0;
  return position;
}

Position Operand::extent() const {
  const int lines = role == Role::B ? shape.n : shape.m;
  const int length = role == Role::Accumulator ? shape.n : shape.k;
  return ((lines - 1) * line(0)) | ((length - 1) * along(0));
}

void complete(Layout& layout, Position bits) {
  for (const Position known : concat<Position>(layout.lanes, layout.elements)) bits &= ~known;
  for (; bits != 0; bits &= bits - 1) layout.elements.push_back(1U << countr_zero(bits));
}

Layout cudaLayout(const Operand& operand) {
  const unsigned run = operand.role == Role::Accumulator ? 1 : Log2_32(operand.perWord());
  Layout layout{
      .lanes = {along(run), along(run + 1), line(0), line(1), line(2)}, .elements = {}, .perWord = operand.perWord()};
  complete(layout, along(run) - along(0));
  complete(layout, operand.extent() & (operand.role == Role::B ? kAllAlong : kAllLines));
  complete(layout, operand.extent());
  return layout;
}

Layout loneLayout(const Operand& operand) {
  Layout layout{.lanes = {kSame, kSame, line(0), line(1), line(2)}, .elements = {}, .perWord = operand.perWord()};
  if (operand.role == Role::B) layout.lanes = {line(1), line(2), kSame, kSame, kSame};
  if (operand.role == Role::Accumulator) {
    layout = cudaLayout(operand);
    layout.perWord = 1;
  }
  complete(layout, operand.extent() & kAllAlong);
  complete(layout, operand.extent());
  return layout;
}

// Bits that move by the same distance move together.
Value* scatterBits(IRBuilderBase& builder, Value* value, ArrayRef<uint32_t> targets) {
  std::map<int, uint32_t> masks;
  for (const auto [bit, target] : enumerate(targets)) {
    if (target != 0) masks[countr_zero(target) - static_cast<int>(bit)] |= 1U << bit;
  }
  Value* result = builder.getInt32(0);
  for (const auto [distance, mask] : masks) {
    Value* bits = builder.CreateAnd(value, mask);
    result = builder.CreateOr(distance < 0 ? builder.CreateLShr(bits, -distance) : builder.CreateShl(bits, distance),
                              result);
  }
  return result;
}

}  // namespace cocl::matrix
