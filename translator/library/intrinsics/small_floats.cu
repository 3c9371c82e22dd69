// The primitives of cuda_fp16.h and cuda_bf16.h: the device's halves where it has them, and else floats.
#include "translator/library/intrinsics/small_floats.h"

#include "translator/library/intrinsics/small_floats_native.h"
#include "translator/library/intrinsics/small_floats_through_float.h"
#include "translator/library/math/soft_fma.h"

namespace cocl {

DEVICE bool loopsOverThreads() TARGET_ITEM("thread-loops");

// Every device can load and store halves, with their subnormals. The variable ends up in a register.
DEVICE float loadHalf(uint16_t) OPENCL_PURE(f32, "({ ushort h = $0; vload_half(0, (const private half*)&h); })");
DEVICE uint16_t storeHalf(float) OPENCL_PURE(u16, "({ ushort h; vstore_half_rte($0, 0, (private half*)&h); h; })");

DEVICE uint32_t storeHalves(float, float)
    OPENCL_PURE(u32, "({ uint h; vstorea_half2_rte((float2)($0, $1), 0, (private half*)&h); h; })");

DEVICE bool skipsHalfRounding() TARGET_ITEM("skips-half-rounding");
DEVICE uint32_t opaqueZero() PURE_BUILTIN(UnknownZero, u32);

// Hides where a half comes from, if the driver would otherwise widen it back to the float that it was rounded from.
template <class Word>
DEVICE Word rounded(Word halves) {
  return skipsHalfRounding() ? halves ^ opaqueZero() : halves;
}

// A CPU's driver runs a loop over threads in vectors, which it can do with the integer code.
PURE float __cocl_half_widen(uint16_t a) {
  if (hasHalf()) return native::widen(a);
  return loopsOverThreads() ? Half::widen(a) : loadHalf(a);
}
PURE uint16_t __cocl_half_narrow(float x) {
  if (hasHalf()) return rounded(native::narrow(x));
  if (loopsOverThreads()) return Half::narrow(x);
  const uint16_t narrowed = rounded(storeHalf(x));
  return __builtin_isnan(x) ? __cocl::Binary16::kNan : narrowed;
}
PURE float __cocl_bfloat16_widen(uint16_t a) { return Brain::widen(a); }
PURE uint16_t __cocl_bfloat16_narrow(float x) { return Brain::narrow(x); }

namespace {

struct HalfFormat {
  DEVICE static float widen(uint16_t a) { return __cocl_half_widen(a); }
  DEVICE static uint16_t narrow(float x) { return __cocl_half_narrow(x); }
  DEVICE static uint16_t narrowNumber(float x) {
    return hasHalf() || loopsOverThreads() ? narrow(x) : rounded(storeHalf(x));
  }
  DEVICE static uint32_t narrowNumbers(float low, float high) {
    return hasHalf() || loopsOverThreads() ? narrow(low) | uint32_t{narrow(high)} << 16
                                           : rounded(storeHalves(low, high));
  }

  // The product is exact, so it does not matter whether the driver fuses it.
  DEVICE static float multiplyAdd(float x, float y, float z) {
#pragma clang fp contract(on)
    return x * y + z;
  }
  // A NaN from halves has zeros here too, unless it is NVIDIA's, whose ones narrow to CUDA's NaN.
  DEVICE static bool needsCare(float x) { return (__builtin_bit_cast(uint32_t, x) & 0xFFF) == 0; }
};

struct BrainFormat {
  DEVICE static float widen(uint16_t a) { return __cocl_bfloat16_widen(a); }
  DEVICE static uint16_t narrow(float x) { return __cocl_bfloat16_narrow(x); }
  DEVICE static uint16_t narrowNumber(float x) { return narrow(x); }
  DEVICE static uint32_t narrowNumbers(float low, float high) { return narrow(low) | uint32_t{narrow(high)} << 16; }
  DEVICE static float multiplyAdd(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
  DEVICE static bool needsCare(float x) { return (__builtin_bit_cast(uint32_t, x) & 0xFFFF) == 0x8000; }
};

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): Soft, Format and Word are types

#define ARITHMETIC(word, Word, Format, isNative, name, symbol)                             \
  PURE Word __cocl_##word##_##name##_rn(Word a, Word b) {                                  \
    if (isNative) return native::name(a, b);                                               \
    return ThroughFloat<Format>::apply([](float x, float y) { return x symbol y; }, a, b); \
  }                                                                                        \
  PURE Word __cocl_##word##_##name(Word a, Word b) { return __cocl_##word##_##name##_rn(a, b); }

#define EXTREME(word, Word, Soft, isNative, name) \
  PURE Word __cocl_##word##_##name(Word a, Word b) { return isNative ? native::name(a, b) : name<Soft>(a, b); }

#define OPERATIONS(word, Word, Soft, Format, isNative)                                             \
  ARITHMETIC(word, Word, Format, isNative, add, +)                                                 \
  ARITHMETIC(word, Word, Format, isNative, sub, -)                                                 \
  ARITHMETIC(word, Word, Format, isNative, mul, *)                                                 \
  EXTREME(word, Word, Soft, isNative, minimum)                                                     \
  EXTREME(word, Word, Soft, isNative, maximum)                                                     \
  PURE Word __cocl_##word##_fma(Word a, Word b, Word c) {                                          \
    return isNative && !hasSoftFma() ? native::fma(a, b, c) : ThroughFloat<Format>::fma(a, b, c);  \
  }                                                                                                \
  EXPORT Word __cocl_##word##_atomic_add(Word* address, Word a) {                                  \
    return addByExchange(address, a, [](Word x, Word y) { return __cocl_##word##_add_rn(x, y); }); \
  }

#define FORMAT(word, Soft, Format, isNative)                                           \
  OPERATIONS(word, uint16_t, Soft, Format, isNative)                                   \
  OPERATIONS(word##2, uint32_t, Soft, Format, isNative)                                \
  PURE uint32_t __cocl_##word##_narrow2(float low, float high) {                       \
    return __cocl_##word##_narrow(low) | uint32_t{__cocl_##word##_narrow(high)} << 16; \
  }                                                                                    \
  PURE uint16_t __cocl_##word##_narrow_towards(float x, __cocl::Rounding rounding) {   \
    return Soft::narrow_towards(x, rounding);                                          \
  }

// NOLINTEND(bugprone-macro-parentheses)

FORMAT(half, Half, HalfFormat, hasHalf())
FORMAT(bfloat16, Brain, BrainFormat, false)

}  // namespace cocl
