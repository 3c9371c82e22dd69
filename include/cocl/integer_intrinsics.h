// Integer intrinsics, those on the bytes and halves of a word included.
#pragma once

#include "../vector_types.h"
#include "function_kinds.h"

__COCL_BUILTIN unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__COCL_BUILTIN unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
__COCL_BUILTIN int __clz(int x) { return __builtin_clzg(static_cast<unsigned>(x), 32); }
__COCL_BUILTIN int __clzll(long long x) { return __builtin_clzg(static_cast<unsigned long long>(x), 64); }
__COCL_BUILTIN int __ffs(int x) { return __builtin_ffs(x); }
__COCL_BUILTIN int __ffsll(long long x) { return __builtin_ffsll(x); }
__COCL_BUILTIN int __popc(unsigned x) { return __builtin_popcount(x); }
__COCL_BUILTIN int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__COCL_BUILTIN __host__ unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
__COCL_BUILTIN __host__ unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
__COCL_BUILTIN __host__ unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }

__COCL_BUILTIN int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__COCL_BUILTIN int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__COCL_BUILTIN unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__COCL_BUILTIN unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }
__COCL_BUILTIN unsigned __usad(unsigned x, unsigned y, unsigned z) { return z + (x > y ? x - y : y - x); }
__COCL_BUILTIN unsigned __sad(int x, int y, unsigned z) { return __usad(x ^ 0x80000000U, y ^ 0x80000000U, z); }

__COCL_PURE int __mul24(int x, int y);
__COCL_PURE unsigned __umul24(unsigned x, unsigned y);
__COCL_PURE int __mulhi(int x, int y);
__COCL_PURE unsigned __umulhi(unsigned x, unsigned y);
__COCL_PURE long long __mul64hi(long long x, long long y);
__COCL_PURE unsigned long long __umul64hi(unsigned long long x, unsigned long long y);
__COCL_PURE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector);
__COCL_PURE unsigned __fns(unsigned mask, unsigned base, int offset);

__COCL_BUILTIN unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __builtin_elementwise_fshl(high, low, shift);
}
__COCL_BUILTIN unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __builtin_elementwise_fshr(high, low, shift);
}
__COCL_BUILTIN unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
__COCL_BUILTIN unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}

#define __COCL_DOT(name, core, Word, Left, Right)                                \
  __COCL_PURE Word core(Word a, Word b, Word sum);                               \
  __COCL_BUILTIN Word name(Word a, Word b, Word sum) { return core(a, b, sum); } \
  __COCL_BUILTIN Word name(Left a, Right b, Word sum) {                          \
    return core(__builtin_bit_cast(Word, a), __builtin_bit_cast(Word, b), sum);  \
  }
__COCL_DOT(__dp4a, __cocl_dp4a_signed, int, char4, char4)
__COCL_DOT(__dp4a, __cocl_dp4a_unsigned, unsigned, uchar4, uchar4)
__COCL_DOT(__dp2a_lo, __cocl_dp2a_lo_signed, int, short2, char4)
__COCL_DOT(__dp2a_lo, __cocl_dp2a_lo_unsigned, unsigned, ushort2, uchar4)
__COCL_DOT(__dp2a_hi, __cocl_dp2a_hi_signed, int, short2, char4)
__COCL_DOT(__dp2a_hi, __cocl_dp2a_hi_unsigned, unsigned, ushort2, uchar4)
#undef __COCL_DOT

// F(name) for the operations __vNAME2 and __vNAME4.
#define __COCL_UNARY_SIMD(F) F(abs) F(absss) F(neg) F(negss)
// clang-format off
#define __COCL_BINARY_SIMD(F)                                                                                       \
  F(absdiffs) F(absdiffu) F(add) F(addss) F(addus) F(avgs) F(avgu) F(haddu) F(maxs) F(maxu) F(mins) F(minu) F(sads) \
  F(sadu) F(sub) F(subss) F(subus)
// clang-format on
// F(name) for the comparisons __vcmpNAME2, __vcmpNAME4, __vsetNAME2 and __vsetNAME4.
#define __COCL_SIMD_COMPARISONS(F) F(eq) F(ges) F(geu) F(gts) F(gtu) F(les) F(leu) F(lts) F(ltu) F(ne)

#define __COCL_UNARY(name)                       \
  __COCL_PURE unsigned __v##name##2(unsigned a); \
  __COCL_PURE unsigned __v##name##4(unsigned a);
#define __COCL_BINARY(name)                                  \
  __COCL_PURE unsigned __v##name##2(unsigned a, unsigned b); \
  __COCL_PURE unsigned __v##name##4(unsigned a, unsigned b);
#define __COCL_COMPARISON(name) __COCL_BINARY(cmp##name) __COCL_BINARY(set##name)
__COCL_UNARY_SIMD(__COCL_UNARY)
__COCL_BINARY_SIMD(__COCL_BINARY)
__COCL_SIMD_COMPARISONS(__COCL_COMPARISON)
#undef __COCL_COMPARISON
#undef __COCL_BINARY
#undef __COCL_UNARY
