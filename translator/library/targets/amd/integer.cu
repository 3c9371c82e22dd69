// The integer functions that are one instruction on AMD's GPUs.
#include "cocl/integer_intrinsics.h"
#include "translator/library/intrinsics/integer_dot.h"

namespace cocl {

DEVICE uint32_t architecture() TARGET_ITEM("architecture");

DEVICE uint32_t unsignedDot(uint32_t, uint32_t, uint32_t) OPENCL_PURE(u32, "__builtin_amdgcn_udot4($0, $1, $2, false)");
DEVICE uint32_t signedDot(uint32_t, uint32_t, uint32_t)
    OPENCL_PURE(u32, "__builtin_amdgcn_sdot4((int)$0, (int)$1, (int)$2, false)");
DEVICE uint32_t signedDotSinceRdna3(uint32_t, uint32_t, uint32_t)
    OPENCL_PURE(u32, "__builtin_amdgcn_sudot4(true, (int)$0, true, (int)$1, (int)$2, false)");
DEVICE uint32_t permuteBytes(uint32_t high, uint32_t low, uint32_t selectors)
    OPENCL_PURE(u32, "__builtin_amdgcn_perm($0, $1, $2)");
DEVICE uint32_t sumOfDistances(uint32_t, uint32_t) OPENCL_PURE(u32, "__builtin_amdgcn_sad_u8($0, $1, 0u)");

namespace {

DEVICE bool hasDotProducts() {
  const uint32_t gfx = architecture();
  return gfx == 906 || gfx == 908 || gfx == 910 || (gfx >= 940 && gfx <= 950) || gfx == 1011 || gfx == 1012 ||
         (gfx >= 1030 && gfx <= 1201);
}

}  // namespace

EXPORT unsigned __cocl_dp4a_unsigned(unsigned a, unsigned b, unsigned sum) {
  return hasDotProducts() ? unsignedDot(a, b, sum) : dot<uint8_t, uint8_t>(a, b, sum, 0);
}

EXPORT int __cocl_dp4a_signed(int a, int b, int sum) {
  if (!hasDotProducts()) return dot<int8_t, int8_t>(a, b, sum, 0);
  return architecture() >= 1100 ? signedDotSinceRdna3(a, b, sum) : signedDot(a, b, sum);
}

// CUDA's selectors are four bits apart, and AMD's eight.
EXPORT unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const unsigned pairs = (selector & 0x77) | (selector & 0x7700) << 8;
  return permuteBytes(high, low, (pairs | pairs << 4) & 0x07070707);
}

EXPORT unsigned __vsadu4(unsigned a, unsigned b) { return sumOfDistances(a, b); }
// Flipping the sign bits turns signed bytes into unsigned ones with the same differences.
EXPORT unsigned __vsads4(unsigned a, unsigned b) { return sumOfDistances(a ^ 0x80808080, b ^ 0x80808080); }

}  // namespace cocl
