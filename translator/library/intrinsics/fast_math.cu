// OpenCL's native_ functions have no error bound at all, so the approximate functions are made of the accurate ones.
#include "translator/library/intrinsics/fast_math.h"

namespace cocl {
namespace {

struct Plain {
  DEVICE static float sin(float x) { return __builtin_sinf(x); }
  DEVICE static float cos(float x) { return __builtin_cosf(x); }
  DEVICE static float tan(float x) { return __builtin_tanf(x); }
  DEVICE static float exp2(float x) { return __builtin_exp2f(x); }
  DEVICE static float log2(float x) { return __builtin_log2f(x); }
  DEVICE static float log(float x) { return __builtin_logf(x); }
  DEVICE static float tanh(float x) { return __builtin_tanhf(x); }

  // CUDA defines the quotient as zero for a divisor whose reciprocal is subnormal.
  DEVICE static float fdivide(float x, float y) {
    return __builtin_fabsf(y) > 0x1p126F ? x * __builtin_copysignf(0, y) : x / y;
  }
};
using Flushing = Plain;

}  // namespace

DEFINE_APPROXIMATE_MATH

EXPORT float __saturatef(float x) { return x > 0 ? __builtin_fminf(x, 1) : 0; }

}  // namespace cocl
