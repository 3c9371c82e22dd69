// The rough float functions. On NVIDIA they are the instructions that nvcc uses. OpenCL's native_ functions have no
// error bound at all, so elsewhere they are the accurate ones.
#include "cocl/float_intrinsics.h"
#include "translator/library/intrinsics/ptx.h"

namespace cocl {
namespace {

#define APPROXIMATE(instruction, x)                                         \
  (kFlush ? PTX(float, "=f", instruction ".approx.ftz.f32 %0, %1;", "f"(x)) \
          : PTX(float, "=f", instruction ".approx.f32 %0, %1;", "f"(x)))

// kFlush says whether subnormals may count as zero.
template <bool kFlush>
struct Rough {
  DEVICE static float sin(float x) { return __cocl_has_ptx() ? APPROXIMATE("sin", x) : __builtin_sinf(x); }
  DEVICE static float cos(float x) { return __cocl_has_ptx() ? APPROXIMATE("cos", x) : __builtin_cosf(x); }
  DEVICE static float tan(float x) { return __cocl_has_ptx() ? fdivide(sin(x), cos(x)) : __builtin_tanf(x); }
  DEVICE static float exp2(float x) { return __cocl_has_ptx() ? APPROXIMATE("ex2", x) : __builtin_exp2f(x); }
  DEVICE static float exp(float x) { return exp2(x * 1.44269504F); }
  DEVICE static float exp10(float x) { return exp2(x * 3.32192809F); }
  DEVICE static float log2(float x) { return __cocl_has_ptx() ? APPROXIMATE("lg2", x) : __builtin_log2f(x); }
  DEVICE static float log(float x) { return __cocl_has_ptx() ? log2(x) * 0.693147181F : __builtin_logf(x); }
  DEVICE static float log10(float x) { return log2(x) * 0.301029996F; }
  DEVICE static float pow(float x, float y) { return exp2(y * log2(x)); }

  DEVICE static float tanh(float x) {
    return hasCapability(75) ? PTX(float, "=f", "tanh.approx.f32 %0, %1;", "f"(x)) : __builtin_tanhf(x);
  }

  // CUDA defines the quotient as zero for a divisor whose reciprocal is subnormal.
  DEVICE static float fdivide(float x, float y) {
    if (!__cocl_has_ptx()) return __builtin_fabsf(y) > 0x1p126F ? x * __builtin_copysignf(0, y) : x / y;
    return kFlush ? PTX(float, "=f", "div.approx.ftz.f32 %0, %1, %2;", "f"(x), "f"(y))
                  : PTX(float, "=f", "div.approx.f32 %0, %1, %2;", "f"(x), "f"(y));
  }
};

}  // namespace

#define UNARY(name)                                                   \
  EXPORT float __##name##f(float x) { return Rough<false>::name(x); } \
  EXPORT __attribute__((const)) float __cocl_fast_##name##f(float x) { return Rough<true>::name(x); }
#define BINARY(name)                                                              \
  EXPORT float __##name##f(float x, float y) { return Rough<false>::name(x, y); } \
  EXPORT __attribute__((const)) float __cocl_fast_##name##f(float x, float y) { return Rough<true>::name(x, y); }
__COCL_HASTENED_MATH(UNARY)
BINARY(pow)
BINARY(fdivide)

EXPORT float __saturatef(float x) {
  if (__cocl_has_ptx()) return PTX(float, "=f", "cvt.sat.f32.f32 %0, %1;", "f"(x));
  return x > 0 ? __builtin_fminf(x, 1) : 0;
}

}  // namespace cocl
