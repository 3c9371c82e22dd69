// The approximate float functions, such as __sinf, from a target's primitives.
#pragma once

#include "cocl/float_intrinsics.h"
#include "translator/library/primitives.h"

namespace cocl {

template <class Primitives>
struct ApproximateMath : Primitives {
  DEVICE static float exp(float x) { return Primitives::exp2(x * 1.44269504F); }
  DEVICE static float exp10(float x) { return Primitives::exp2(x * 3.32192809F); }
  DEVICE static float log10(float x) { return Primitives::log2(x) * 0.301029996F; }
  DEVICE static float pow(float x, float y) { return Primitives::exp2(y * Primitives::log2(x)); }
};

}  // namespace cocl

// These define the functions from the types Plain and Flushing. In the latter, subnormals may count as zero.
#define APPROXIMATE_UNARY(name)                                                 \
  EXPORT float __##name##f(float x) { return ApproximateMath<Plain>::name(x); } \
  EXPORT __attribute__((const)) float __cocl_fast_##name##f(float x) { return ApproximateMath<Flushing>::name(x); }
#define APPROXIMATE_BINARY(name)                                                            \
  EXPORT float __##name##f(float x, float y) { return ApproximateMath<Plain>::name(x, y); } \
  EXPORT __attribute__((const)) float __cocl_fast_##name##f(float x, float y) {             \
    return ApproximateMath<Flushing>::name(x, y);                                           \
  }
#define DEFINE_APPROXIMATE_MATH \
  __COCL_HASTENED_MATH(APPROXIMATE_UNARY) APPROXIMATE_UNARY(exp2) APPROXIMATE_BINARY(pow) APPROXIMATE_BINARY(fdivide)
