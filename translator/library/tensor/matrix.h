// What the PTX reader tells the device library about a warp's matrix operation, D = A * B + C, where A has m rows and k
// columns, and B has k rows and n columns.
#pragma once

#include <cstdint>

namespace cocl::matrix {

// Each value is four times the width, plus a little to tell the types apart. A table of widths would end up in device
// memory, where the optimiser could not read it.
enum class Element : uint32_t {
  B1 = 4,
  U4 = 16,
  S4 = 17,
  U8 = 32,
  S8 = 33,
  F16 = 64,
  Bf16 = 65,
  Tf32 = 128,
  F32 = 129,
  S32 = 130,
  F64 = 256,
};

enum class Role : uint32_t { A, B, Accumulator };

// How the products of integers are formed and summed.
enum class Arithmetic : uint32_t { Wrapping, Saturating, ExclusiveOr };

constexpr int bitsOf(Element element) { return static_cast<int>(element) / 4; }

struct Shape {
  int m = 0;
  int n = 0;
  int k = 0;

  [[nodiscard]] constexpr int rows(Role role) const { return role == Role::B ? k : m; }
  [[nodiscard]] constexpr int columns(Role role) const { return role == Role::A ? k : n; }

  // How many elements of a matrix each lane holds. They are packed into 32-bit words, from the low bits up.
  [[nodiscard]] constexpr int elementsPerLane(Role role) const { return rows(role) * columns(role) / 32; }

  [[nodiscard]] constexpr int wordsPerLane(Role role, Element element) const {
    return elementsPerLane(role) * bitsOf(element) / 32;
  }
};

// A lane's share of the operands of one instruction of a matrix unit, in as many of these words as each needs.
inline constexpr uint32_t kUnitWords = 8;
struct UnitOperands {
  uint32_t sums[kUnitWords];
  uint32_t a[kUnitWords];
  uint32_t b[kUnitWords];
};

}  // namespace cocl::matrix
