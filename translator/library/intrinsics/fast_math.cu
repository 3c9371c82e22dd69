// The approximate float functions in plain OpenCL C, whose native_ functions have no error bound at all.
#include "translator/library/intrinsics/fast_math_series.h"

namespace cocl {

DEVICE bool dividesExactly() TARGET_ITEM("exact-divide");
// Within 2.5 ulps, which is CUDA's bound.
DEVICE float looseQuotient(float, float) OPENCL_PURE(f32, "($0 / $1)");

namespace {

struct Functions {
  DEVICE static float exp2(float x) { return __builtin_exp2f(x); }
  DEVICE static float log2(float x) { return __builtin_log2f(x); }
  DEVICE static float log(float x) { return __builtin_logf(x); }

  // CUDA defines the quotient as zero for a divisor whose reciprocal is subnormal.
  DEVICE static float fdivide(float x, float y) {
    if (__builtin_fabsf(y) > 0x1p126F) return x * __builtin_copysignf(0, y);
    return dividesExactly() ? x / y : looseQuotient(x, y);
  }
};
using Plain = WithSeries<Functions>;
using Flushing = Plain;

}  // namespace

DEFINE_APPROXIMATE_MATH

EXPORT float __saturatef(float x) { return x > 0 ? __builtin_fminf(x, 1) : 0; }

}  // namespace cocl
