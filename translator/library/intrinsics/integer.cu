// Integer functions of whole words.
#include "cocl/integer_intrinsics.h"
#include "translator/library/intrinsics/integer_dot.h"

namespace cocl {

DEVICE int mulHigh(int x, int y) PURE_BUILTIN(SignedMulHigh32, i32);
DEVICE unsigned mulHigh(unsigned x, unsigned y) PURE_BUILTIN(MulHigh, i32);
DEVICE long long mulHigh(long long x, long long y) PURE_BUILTIN(SignedMulHigh64, i64);
DEVICE unsigned long long mulHigh(unsigned long long x, unsigned long long y) PURE_BUILTIN(MulHigh, i64);

EXPORT int __mulhi(int x, int y) { return mulHigh(x, y); }
EXPORT unsigned __umulhi(unsigned x, unsigned y) { return mulHigh(x, y); }
EXPORT long long __mul64hi(long long x, long long y) { return mulHigh(x, y); }
EXPORT unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return mulHigh(x, y); }

EXPORT int __mul24(int x, int y) { return static_cast<unsigned>(x << 8 >> 8) * static_cast<unsigned>(y << 8 >> 8); }
EXPORT unsigned __umul24(unsigned x, unsigned y) { return (x & 0xFFFFFF) * (y & 0xFFFFFF); }

EXPORT int abs(int x) { return __builtin_elementwise_abs(x); }
EXPORT long labs(long x) { return __builtin_elementwise_abs(x); }
EXPORT long long llabs(long long x) { return __builtin_elementwise_abs(x); }

EXPORT unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xFF) << 8 * i;
  return result;
}

// The position of the offset-th set bit, counting up or down from `base`.
EXPORT unsigned __fns(unsigned mask, unsigned base, int offset) {
  constexpr unsigned kNone = ~0U;
  if (base > 31 || offset > 32 || offset < -32) return kNone;
  if (offset == 0) return (mask >> base & 1) != 0 ? base : kNone;
  unsigned candidates = offset > 0 ? mask >> base : __builtin_bitreverse32(mask) >> (31 - base);
  for (int skipped = 1; skipped < abs(offset); ++skipped) candidates &= candidates - 1;
  if (candidates == 0) return kNone;
  const unsigned distance = __builtin_ctz(candidates);
  return offset > 0 ? base + distance : base - distance;
}

DEVICE bool hasPackedDots() TARGET_ITEM("dot-products");
// clang-format off: a tag has no spaces
DEVICE uint32_t packedSignedDot(uint32_t, uint32_t) OPENCL_PURE(u32+opencl_c_2, "dot_4x8packed_ss_int($0, $1)");
DEVICE uint32_t packedUnsignedDot(uint32_t, uint32_t) OPENCL_PURE(u32+opencl_c_2, "dot_4x8packed_uu_uint($0, $1)");
// clang-format on

// OpenCL's forms with a sum saturate, and CUDA's wrap.
EXPORT int __cocl_dp4a_signed(int a, int b, int sum) {
  return hasPackedDots() ? packedSignedDot(a, b) + sum : dot<int8_t, int8_t>(a, b, sum, 0);
}
EXPORT unsigned __cocl_dp4a_unsigned(unsigned a, unsigned b, unsigned sum) {
  return hasPackedDots() ? packedUnsignedDot(a, b) + sum : dot<uint8_t, uint8_t>(a, b, sum, 0);
}

#define DOT(name, Word, Element, Byte, first) \
  EXPORT Word __cocl_##name(Word a, Word b, Word sum) { return dot<Element, Byte>(a, b, sum, first); }
DOT(dp2a_lo_signed, int, int16_t, int8_t, 0)
DOT(dp2a_lo_unsigned, unsigned, uint16_t, uint8_t, 0)
DOT(dp2a_hi_signed, int, int16_t, int8_t, 2)
DOT(dp2a_hi_unsigned, unsigned, uint16_t, uint8_t, 2)

}  // namespace cocl
