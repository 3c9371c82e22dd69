// AMD's float instructions. Its ISA manuals give each an error of 1 ulp, and each takes a subnormal for zero.
#pragma once

#include "translator/library/primitives.h"

namespace cocl::amd {

DEVICE float exp2Instruction(float) OPENCL_PURE(f32, "__builtin_amdgcn_exp2f($0)");
DEVICE float log2Instruction(float) OPENCL_PURE(f32, "__builtin_amdgcn_logf($0)");
DEVICE float reciprocalInstruction(float) OPENCL_PURE(f32, "__builtin_amdgcn_rcpf($0)");

// These keep subnormals, by scaling them.
DEVICE inline float exp2(float x) {
  const bool tiny = x < -126;
  return exp2Instruction(x + (tiny ? 64.0F : 0.0F)) * (tiny ? 0x1p-64F : 1);
}
DEVICE inline float log2(float x) {
  const bool tiny = x < 0x1p-126F;
  return log2Instruction(x * (tiny ? 0x1p32F : 1)) - (tiny ? 32.0F : 0.0F);
}

}  // namespace cocl::amd
