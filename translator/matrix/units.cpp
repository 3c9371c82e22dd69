#include "translator/matrix/units.h"

namespace cocl::matrix {
namespace {

constexpr int kDepth = 16;

// The order along k does not matter, as long as it is the same in A and B.

// RDNA 3's WMMA, 16 x 16 x 16. The two halves of a wave have the same factors.
Unit wmmaOfRdna3() {
  const Layout factor{{line(0), line(1), line(2), line(3), kSame}, {along(0), along(1), along(2), along(3)}, 2};
  return {32, true, factor, factor, {{along(0), along(1), along(2), along(3), line(0)}, {line(1), line(2), line(3)}}};
}

Unit wmmaOfRdna4() {
  const Layout factor{{line(0), line(1), line(2), line(3), along(3)}, {along(0), along(1), along(2)}, 2};
  return {32, true, factor, factor, {{along(0), along(1), along(2), along(3), line(3)}, {line(0), line(1), line(2)}}};
}

// CDNA's MFMA, 16 x 16 x 16. All 64 lanes work on one warp's product, and then on the other's.
Unit mfma(bool hasBfloat16) {
  const Layout factor{{line(0), line(1), line(2), line(3), along(2), along(3)}, {along(0), along(1)}, 2};
  return {64,
          hasBfloat16,
          factor,
          factor,
          {{along(0), along(1), along(2), along(3), line(2), line(3)}, {line(0), line(1)}}};
}

// Intel's, 8 x 8 x 16. The registers of one sub-group of 8 could not hold a warp's tiles. So a warp is four of them,
// which each compute a quarter of a 16 x 16 result.
Unit dpasOfWidth8() {
  return {.subGroupWidth = 8,
          .a = {{along(1), along(2), along(3), kSame, line(3)}, {along(0), line(0), line(1), line(2)}, 2},
          .b = {{line(0), line(1), line(2), line(3), kSame}, {along(0), along(1), along(2), along(3)}, 2},
          .accumulator = {{along(0), along(1), along(2), along(3), line(3)}, {line(0), line(1), line(2)}},
          .splitsWarps = true};
}

// Intel's, 8 x 16 x 16. A work-item has two lanes, whose words follow each other in the instruction's operands.
Unit dpasOfWidth16() {
  return {16,
          true,
          {{along(0), along(1), along(2), along(3), line(2)}, {line(0), line(1)}},
          {{line(0), line(1), line(2), line(3), along(3)}, {along(0), along(1), along(2)}, 2},
          {{along(0), along(1), along(2), along(3), line(2)}, {line(0), line(1)}}};
}

}  // namespace

bool Unit::takes(const Operand& operand) const {
  if (operand.shape.k != kDepth) return false;
  if (operand.element == Element::F16) return true;
  return operand.role == Role::Accumulator ? operand.element == Element::F32
                                           : operand.element == Element::Bf16 && hasBfloat16;
}

Layout Unit::layoutOf(const Operand& operand) const {
  Layout layout = instructionLayout(operand.role);
  for (Position& bit : concat<Position>(layout.lanes, layout.elements)) bit &= operand.extent();
  complete(layout, operand.extent() | (holdsTwoWarps() ? kSecondWarp : 0));
  return layout;
}

std::optional<Unit> unitOf(const image::Target& target) {
  using enum image::MatrixUnit;
  switch (target.matrixUnit()) {
    case None: break;
    case Dpas8: return dpasOfWidth8();
    case Dpas16: return dpasOfWidth16();
    case WmmaOfRdna3: return wmmaOfRdna3();
    case WmmaOfRdna4: return wmmaOfRdna4();
    case MfmaOfCdna1: return mfma(false);
    case Mfma: return mfma(true);
  }
  return std::nullopt;
}

}  // namespace cocl::matrix
