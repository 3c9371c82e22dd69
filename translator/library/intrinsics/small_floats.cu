// The primitives of cuda_fp16.h and cuda_bf16.h, in the code that the host uses too.
#include "translator/library/intrinsics/small_floats.h"

namespace cocl {

// NOLINTBEGIN(bugprone-macro-parentheses): Soft and Word are types

#define BINARY(word, Soft, name)                                                                \
  PURE uint16_t __cocl_##word##_##name(uint16_t a, uint16_t b) { return Soft::name(a, b); }     \
  PURE uint32_t __cocl_##word##2_##name(uint32_t a, uint32_t b) {                               \
    return __cocl::onBothHalves([](uint16_t x, uint16_t y) { return Soft::name(x, y); }, a, b); \
  }
#define ARITHMETIC(word, Soft, name) BINARY(word, Soft, name) BINARY(word, Soft, name##_rn)

#define ATOMIC_ADD(word, Word)                                                                     \
  EXPORT Word __cocl_##word##_atomic_add(Word* address, Word a) {                                  \
    return addByExchange(address, a, [](Word x, Word y) { return __cocl_##word##_add_rn(x, y); }); \
  }

#define FORMAT(word, Soft)                                                                                       \
  ARITHMETIC(word, Soft, add)                                                                                    \
  ARITHMETIC(word, Soft, sub)                                                                                    \
  ARITHMETIC(word, Soft, mul)                                                                                    \
  BINARY(word, Soft, minimum)                                                                                    \
  BINARY(word, Soft, maximum)                                                                                    \
  ATOMIC_ADD(word, uint16_t)                                                                                     \
  ATOMIC_ADD(word##2, uint32_t)                                                                                  \
  PURE uint16_t __cocl_##word##_fma(uint16_t a, uint16_t b, uint16_t c) { return Soft::fma(a, b, c); }           \
  PURE uint32_t __cocl_##word##2_fma(uint32_t a, uint32_t b, uint32_t c) {                                       \
    return __cocl::onBothHalves([](uint16_t x, uint16_t y, uint16_t z) { return Soft::fma(x, y, z); }, a, b, c); \
  }                                                                                                              \
  PURE uint16_t __cocl_##word##_narrow(float x) { return Soft::narrow(x); }                                      \
  PURE uint32_t __cocl_##word##_narrow2(float low, float high) {                                                 \
    return __cocl_##word##_narrow(low) | uint32_t{__cocl_##word##_narrow(high)} << 16;                           \
  }                                                                                                              \
  PURE uint16_t __cocl_##word##_narrow_towards(float x, __cocl::Rounding rounding) {                             \
    return Soft::narrow_towards(x, rounding);                                                                    \
  }                                                                                                              \
  PURE float __cocl_##word##_widen(uint16_t a) { return Soft::widen(a); }

// NOLINTEND(bugprone-macro-parentheses)

FORMAT(half, Half)
FORMAT(bfloat16, Brain)

}  // namespace cocl
