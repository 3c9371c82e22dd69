// Halves and bfloat16: an instruction where the device has one, and else the common code.
#include "translator/library/intrinsics/small_floats.h"
#include "translator/library/targets/nvidia/ptx.h"

namespace cocl {

// NOLINTBEGIN(bugprone-macro-parentheses): Soft and Word are types

// `since` is the capability that has the instruction.
#define BINARY(word, Soft, name, instruction, since)                                                                  \
  PURE uint16_t __cocl_##word##_##name(uint16_t a, uint16_t b) {                                                      \
    return hasCapability(since) ? PTX(uint16_t, "=h", instruction " %0, %1, %2;", "h"(a), "h"(b)) : Soft::name(a, b); \
  }                                                                                                                   \
  PURE uint32_t __cocl_##word##2_##name(uint32_t a, uint32_t b) {                                                     \
    if (hasCapability(since)) return PTX(uint32_t, "=r", instruction "x2 %0, %1, %2;", "r"(a), "r"(b));               \
    return __cocl::onBothHalves([](uint16_t x, uint16_t y) { return Soft::name(x, y); }, a, b);                       \
  }
#define ARITHMETIC(word, Soft, name, type, since) \
  BINARY(word, Soft, name, #name type, since)     \
  BINARY(word, Soft, name##_rn, #name ".rn" type, since)

#define ATOMIC_ADD(word, Word, r, type, since)                                                                  \
  EXPORT Word __cocl_##word##_atomic_add(Word* address, Word a) {                                               \
    if (hasCapability(since) && !__nvvm_isspacep_shared(address) && !__nvvm_isspacep_local(address)) {          \
      Word old = 0;                                                                                             \
      asm volatile("atom.global.add.noftz" type " %0, [%1], %2;" : "=" r(old) : "l"(address), r(a) : "memory"); \
      return old;                                                                                               \
    }                                                                                                           \
    return addByExchange(address, a, [](Word x, Word y) { return __cocl_##word##_add_rn(x, y); });              \
  }

#define DIRECTED(rounding, ptx, type) \
  case __cocl::rounding: return PTX(uint16_t, "=h", "cvt" ptx type ".f32 %0, %1;", "f"(x));

// `basic` is the compute capability that has fma and the conversion to nearest, and `full` the one that has the other
// arithmetic and conversions.
#define FORMAT(word, Soft, type, basic, full)                                                                         \
  ARITHMETIC(word, Soft, add, type, full)                                                                             \
  ARITHMETIC(word, Soft, sub, type, full)                                                                             \
  ARITHMETIC(word, Soft, mul, type, full)                                                                             \
  BINARY(word, Soft, minimum, "min" type, 80)                                                                         \
  BINARY(word, Soft, maximum, "max" type, 80)                                                                         \
  ATOMIC_ADD(word, uint16_t, "h", type, full)                                                                         \
  ATOMIC_ADD(word##2, uint32_t, "r", type "x2", full)                                                                 \
  PURE uint16_t __cocl_##word##_fma(uint16_t a, uint16_t b, uint16_t c) {                                             \
    if (!hasCapability(basic)) return Soft::fma(a, b, c);                                                             \
    return PTX(uint16_t, "=h", "fma.rn" type " %0, %1, %2, %3;", "h"(a), "h"(b), "h"(c));                             \
  }                                                                                                                   \
  PURE uint32_t __cocl_##word##2_fma(uint32_t a, uint32_t b, uint32_t c) {                                            \
    if (hasCapability(basic)) return PTX(uint32_t, "=r", "fma.rn" type "x2 %0, %1, %2, %3;", "r"(a), "r"(b), "r"(c)); \
    return __cocl::onBothHalves([](uint16_t x, uint16_t y, uint16_t z) { return Soft::fma(x, y, z); }, a, b, c);      \
  }                                                                                                                   \
  PURE uint16_t __cocl_##word##_narrow(float x) {                                                                     \
    return hasCapability(basic) ? PTX(uint16_t, "=h", "cvt.rn" type ".f32 %0, %1;", "f"(x)) : Soft::narrow(x);        \
  }                                                                                                                   \
  PURE uint32_t __cocl_##word##_narrow2(float low, float high) {                                                      \
    if (hasCapability(80)) return PTX(uint32_t, "=r", "cvt.rn" type "x2.f32 %0, %1, %2;", "f"(high), "f"(low));       \
    return __cocl_##word##_narrow(low) | uint32_t{__cocl_##word##_narrow(high)} << 16;                                \
  }                                                                                                                   \
  PURE uint16_t __cocl_##word##_narrow_towards(float x, __cocl::Rounding rounding) {                                  \
    switch (hasCapability(full) ? rounding : __cocl::kToNearest) {                                                    \
      DIRECTED(kTowardsZero, ".rz", type)                                                                             \
      DIRECTED(kUpwards, ".rp", type)                                                                                 \
      DIRECTED(kDownwards, ".rm", type)                                                                               \
      default: return Soft::narrow_towards(x, rounding);                                                              \
    }                                                                                                                 \
  }

// NOLINTEND(bugprone-macro-parentheses)

FORMAT(half, Half, ".f16", 70, 70)
FORMAT(bfloat16, Brain, ".bf16", 80, 90)

PURE float __cocl_half_widen(uint16_t a) { return PTX(float, "=f", "cvt.f32.f16 %0, %1;", "h"(a)); }

}  // namespace cocl
