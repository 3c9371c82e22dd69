// The DPX intrinsics: minima and maxima of a word or of its halves, combined with a second step.
#pragma once

#include "function_kinds.h"

namespace __cocl {
typedef short SignedHalves __attribute__((ext_vector_type(2)));
typedef unsigned short UnsignedHalves __attribute__((ext_vector_type(2)));
}  // namespace __cocl

#define __COCL_DPX __COCL_DEFAULT __host__ __device__
#define __COCL_EXTREME(extreme, Word, Lanes, a, b) \
  __builtin_bit_cast(Word, __builtin_elementwise_##extreme(__builtin_bit_cast(Lanes, a), __builtin_bit_cast(Lanes, b)))

// Sums wrap, and so are taken in `Wrapping`.
#define __COCL_PLAIN(extreme, type, Word, Lanes, Wrapping)                                                             \
  __COCL_DPX Word __vi##extreme##3_##type(Word a, Word b, Word c) {                                                    \
    return __COCL_EXTREME(extreme, Word, Lanes, __COCL_EXTREME(extreme, Word, Lanes, a, b), c);                        \
  }                                                                                                                    \
  __COCL_DPX Word __viadd##extreme##_##type(Word a, Word b, Word c) {                                                  \
    return __COCL_EXTREME(extreme, Word, Lanes, __builtin_bit_cast(Wrapping, a) + __builtin_bit_cast(Wrapping, b), c); \
  }
#define __COCL_RECTIFIED(extreme, type, Word, Lanes)                                \
  __COCL_DPX Word __vi##extreme##3_##type##_relu(Word a, Word b, Word c) {          \
    return __COCL_EXTREME(max, Word, Lanes, __vi##extreme##3_##type(a, b, c), 0);   \
  }                                                                                 \
  __COCL_DPX Word __viadd##extreme##_##type##_relu(Word a, Word b, Word c) {        \
    return __COCL_EXTREME(max, Word, Lanes, __viadd##extreme##_##type(a, b, c), 0); \
  }                                                                                 \
  __COCL_DPX Word __vi##extreme##_##type##_relu(Word a, Word b) { return __vi##extreme##3_##type##_relu(a, b, b); }
// These also tell whether the first operand was chosen.
#define __COCL_TELLING_WORD(extreme, type, Word)                         \
  __COCL_DPX Word __vib##extreme##_##type(Word a, Word b, bool* first) { \
    *first = __vi##extreme##3_##type(a, b, b) == a;                      \
    return *first ? a : b;                                               \
  }
#define __COCL_TELLING_HALVES(extreme, type)                                                             \
  __COCL_DPX unsigned __vib##extreme##_##type(unsigned a, unsigned b, bool* firstHigh, bool* firstLow) { \
    const unsigned chosen = __vi##extreme##3_##type(a, b, b);                                            \
    *firstHigh = (chosen ^ a) >> 16 == 0;                                                                \
    *firstLow = (chosen ^ a) << 16 == 0;                                                                 \
    return chosen;                                                                                       \
  }
#define __COCL_FAMILY(extreme)                                                           \
  __COCL_PLAIN(extreme, s32, int, int, unsigned)                                         \
  __COCL_PLAIN(extreme, u32, unsigned, unsigned, unsigned)                               \
  __COCL_PLAIN(extreme, s16x2, unsigned, __cocl::SignedHalves, __cocl::UnsignedHalves)   \
  __COCL_PLAIN(extreme, u16x2, unsigned, __cocl::UnsignedHalves, __cocl::UnsignedHalves) \
  __COCL_RECTIFIED(extreme, s32, int, int)                                               \
  __COCL_RECTIFIED(extreme, s16x2, unsigned, __cocl::SignedHalves)                       \
  __COCL_TELLING_WORD(extreme, s32, int)                                                 \
  __COCL_TELLING_WORD(extreme, u32, unsigned)                                            \
  __COCL_TELLING_HALVES(extreme, s16x2)                                                  \
  __COCL_TELLING_HALVES(extreme, u16x2)
__COCL_FAMILY(min)
__COCL_FAMILY(max)
#undef __COCL_FAMILY
#undef __COCL_TELLING_HALVES
#undef __COCL_TELLING_WORD
#undef __COCL_RECTIFIED
#undef __COCL_PLAIN
#undef __COCL_EXTREME
#undef __COCL_DPX
