// Integer functions of whole words.
#include "cocl/integer_intrinsics.h"
#include "translator/library/primitives.h"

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

namespace {

// Adds the products of a's elements with b's bytes, from byte `first` on.
template <class Element, class Byte>
DEVICE uint32_t dot(uint32_t a, uint32_t b, uint32_t sum, unsigned first) {
  for (unsigned i = 0; i < 4 / sizeof(Element); ++i) {
    sum += static_cast<Element>(a >> 8 * sizeof(Element) * i) * static_cast<Byte>(b >> 8 * (first + i));
  }
  return sum;
}

}  // namespace

#define DOT(name, Word, Element, Byte, first) \
  EXPORT Word __cocl_##name(Word a, Word b, Word sum) { return dot<Element, Byte>(a, b, sum, first); }
DOT(dp4a_signed, int, int8_t, int8_t, 0)
DOT(dp4a_unsigned, unsigned, uint8_t, uint8_t, 0)
DOT(dp2a_lo_signed, int, int16_t, int8_t, 0)
DOT(dp2a_lo_unsigned, unsigned, uint16_t, uint8_t, 0)
DOT(dp2a_hi_signed, int, int16_t, int8_t, 2)
DOT(dp2a_hi_unsigned, unsigned, uint16_t, uint8_t, 2)

}  // namespace cocl
