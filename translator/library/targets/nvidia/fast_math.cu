// The approximate float functions, as the instructions that nvcc uses.
#include "translator/library/intrinsics/fast_math.h"
#include "translator/library/targets/nvidia/ptx.h"

namespace cocl {
namespace {

#define APPROXIMATE(instruction, x)                                         \
  (kFlush ? PTX(float, "=f", instruction ".approx.ftz.f32 %0, %1;", "f"(x)) \
          : PTX(float, "=f", instruction ".approx.f32 %0, %1;", "f"(x)))

template <bool kFlush>
struct Instructions {
  DEVICE static float sin(float x) { return APPROXIMATE("sin", x); }
  DEVICE static float cos(float x) { return APPROXIMATE("cos", x); }
  DEVICE static float tan(float x) { return fdivide(sin(x), cos(x)); }
  DEVICE static float exp2(float x) { return APPROXIMATE("ex2", x); }
  DEVICE static float log2(float x) { return APPROXIMATE("lg2", x); }
  DEVICE static float log(float x) { return log2(x) * 0.693147181F; }

  DEVICE static float tanh(float x) {
    return hasCapability(75) ? PTX(float, "=f", "tanh.approx.f32 %0, %1;", "f"(x)) : __builtin_tanhf(x);
  }

  DEVICE static float fdivide(float x, float y) {
    return kFlush ? PTX(float, "=f", "div.approx.ftz.f32 %0, %1, %2;", "f"(x), "f"(y))
                  : PTX(float, "=f", "div.approx.f32 %0, %1, %2;", "f"(x), "f"(y));
  }
};
using Plain = Instructions<false>;
using Flushing = Instructions<true>;

}  // namespace

DEFINE_APPROXIMATE_MATH

EXPORT float __saturatef(float x) { return PTX(float, "=f", "cvt.sat.f32.f32 %0, %1;", "f"(x)); }

}  // namespace cocl
