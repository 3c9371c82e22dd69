// Halves on a device with cl_khr_fp16. A NaN result has the device's bits, which need not be CUDA's 0x7FFF.
#pragma once

#include "translator/library/primitives.h"

// clang-format off: a tag has no spaces
#define ON_HALF(expression) OPENCL_PURE(f16+cl_khr_fp16, expression)
#define ON_HALF2(expression) OPENCL_PURE(f16x2+cl_khr_fp16, expression)
// clang-format on

#define HALF_OPERATOR(name, symbol)                                                                                  \
  DEVICE uint16_t name(uint16_t, uint16_t) ON_HALF("as_ushort(as_half((ushort)$0) " symbol " as_half((ushort)$1))"); \
  DEVICE uint32_t name(uint32_t, uint32_t) ON_HALF2("as_uint(as_half2($0) " symbol " as_half2($1))");
#define HALF_FUNCTION(name)                                                                                           \
  DEVICE uint16_t name(uint16_t, uint16_t) ON_HALF("as_ushort(" #name "(as_half((ushort)$0), as_half((ushort)$1)))"); \
  DEVICE uint32_t name(uint32_t, uint32_t) ON_HALF2("as_uint(" #name "(as_half2($0), as_half2($1)))");

namespace cocl {

DEVICE bool hasHalf() TARGET_ITEM("half");

namespace native {

DEVICE float widen(uint16_t) ON_HALF("(float)as_half((ushort)$0)");
DEVICE uint16_t narrow(float) ON_HALF("as_ushort(convert_half_rte($0))");

HALF_OPERATOR(add, "+")
HALF_OPERATOR(sub, "-")
HALF_OPERATOR(mul, "*")
HALF_FUNCTION(fmin)
HALF_FUNCTION(fmax)

DEVICE uint16_t fma(uint16_t, uint16_t, uint16_t)
    ON_HALF("as_ushort(fma(as_half((ushort)$0), as_half((ushort)$1), as_half((ushort)$2)))");
DEVICE uint32_t fma(uint32_t, uint32_t, uint32_t) ON_HALF2("as_uint(fma(as_half2($0), as_half2($1), as_half2($2)))");

// All ones in each half that is equal.
DEVICE uint16_t equal(uint16_t, uint16_t) ON_HALF("-(as_half((ushort)$0) == as_half((ushort)$1))");
DEVICE uint32_t equal(uint32_t, uint32_t) ON_HALF2("as_uint(as_half2($0) == as_half2($1))");

// OpenCL does not say which of two zeros is the less.
template <class Word>
DEVICE Word minimum(Word a, Word b) {
  return fmin(a, b) | (equal(a, b) & (a | b));
}
template <class Word>
DEVICE Word maximum(Word a, Word b) {
  return fmax(a, b) & (~equal(a, b) | (a & b));
}

}  // namespace native
}  // namespace cocl
