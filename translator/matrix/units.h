// The matrix units of GPUs other than NVIDIA's. One instruction adds a product of 16-bit factors to floats. The
// target's library has the instruction, and this has the layouts of its operands.
#pragma once

#include "image/target.h"
#include "translator/matrix/layout.h"

namespace cocl::matrix {

struct Unit {
  uint32_t subGroupWidth = 0;
  bool hasBfloat16 = true;
  Layout a;
  Layout b;
  Layout accumulator;
  bool splitsWarps = false;  // into several sub-groups, which then synchronise as on a target without any

  [[nodiscard]] bool holdsTwoWarps() const { return a.lanes.size() > 5; }
  [[nodiscard]] const Layout& instructionLayout(Role role) const {
    return role == Role::A ? a : role == Role::B ? b : accumulator;
  }
  [[nodiscard]] bool takes(const Operand& operand) const;
  // The operands of as many instructions as the matrix needs, one after the other. One that is too large for it has
  // some lines twice.
  [[nodiscard]] Layout layoutOf(const Operand& operand) const;
};

std::optional<Unit> unitOf(const image::Target& target);

}  // namespace cocl::matrix
