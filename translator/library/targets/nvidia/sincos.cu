// The driver has no function that gives both results as values. This form calls out to reduce a huge angle, which costs
// an NVIDIA GPU nothing.
#include "translator/library/math/trigonometric.h"

#define SINE_AND_COSINE(T, tag)                                                         \
  DEVICE cocl::math::SineCosine<T> sincosIntrinsic(T x) LLVM_INTRINSIC("sincos." #tag); \
  DEVICE cocl::math::SineCosine<T> sincosIntrinsic(T x) { return cocl::math::sincos(x); }
SINE_AND_COSINE(float, f32)
SINE_AND_COSINE(double, f64)
