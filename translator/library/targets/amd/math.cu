// The math functions that AMD's instructions keep within CUDA's bounds. Its logf and sinf are not known to be.
#include "translator/library/math/exponential.h"
#include "translator/library/targets/amd/instructions.h"

namespace cocl::amd {

using Float = math::Constants<float>;

DEVICE float ldexpInstruction(float, int) PURE_BUILTIN(Ldexp, f32);

// base^x, given the base's binary logarithm as a sum. Rounding the instruction's argument adds under half an ulp to its
// error.
DEVICE inline float power(float log2High, float log2Low, float x) {
  x = math::clamp(x, math::kExpLimit<float>);
  const math::Whole<float> n = math::nearestWhole(x, log2High);
  return ldexpInstruction(exp2Instruction(math::fma(x, log2Low, math::fma(x, log2High, -n.value))), n.low);
}

DEVICE float expIntrinsic(float x) LLVM_INTRINSIC("exp.f32");
DEVICE float expIntrinsic(float x) { return power(Float::kLog2E.high, Float::kLog2E.low, x); }

DEVICE float exp10Intrinsic(float x) LLVM_INTRINSIC("exp10.f32");
DEVICE float exp10Intrinsic(float x) { return power(Float::kLog2Ten.high, Float::kLog2Ten.low, x); }

DEVICE float exp2Intrinsic(float x) LLVM_INTRINSIC("exp2.f32");
DEVICE float exp2Intrinsic(float x) { return exp2(x); }

DEVICE float log2Intrinsic(float x) LLVM_INTRINSIC("log2.f32");
DEVICE float log2Intrinsic(float x) { return log2(x); }

}  // namespace cocl::amd
