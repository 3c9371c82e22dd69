// The math functions whose refined forms are shorter than the driver's.
#include "translator/library/math/refined/definitions.h"
#include "translator/library/targets/nvidia/ptx.h"

namespace {

struct Gpu {
  DEVICE static float reciprocal(float x) { return PTX(float, "=f", "rcp.approx.ftz.f32 %0, %1;", "f"(x)); }
  DEVICE static double reciprocal(double x) { return PTX(double, "=d", "rcp.approx.ftz.f64 %0, %1;", "d"(x)); }
  DEVICE static float rsqrt(float x) { return PTX(float, "=f", "rsqrt.approx.ftz.f32 %0, %1;", "f"(x)); }
  DEVICE static double rsqrt(double x) { return PTX(double, "=d", "rsqrt.approx.ftz.f64 %0, %1;", "d"(x)); }
  DEVICE static float exp2(float x) { return PTX(float, "=f", "ex2.approx.ftz.f32 %0, %1;", "f"(x)); }
  DEVICE static float log2(float x) { return PTX(float, "=f", "lg2.approx.ftz.f32 %0, %1;", "f"(x)); }
  // The driver's takes several instructions.
  DEVICE static float copysign(float x, float y) {
    return PTX(float, "=f", "copysign.f32 %0, %1, %2;", "f"(y), "f"(x));
  }
  // Shifts would be merged with the arithmetic on the top, which then carries through all 64 bits.
  DEVICE static double join(uint32_t top, uint32_t bottom) {
    return PTX(double, "=d", "mov.b64 %0, {%1, %2};", "r"(bottom), "r"(top));
  }
};

}  // namespace

#define IN_DOUBLE(F, name) F(name, double, , f64)
#define IN_FLOAT(F, name) F(name, float, f, f32)
#define BOTH(F, name) IN_FLOAT(F, name) IN_DOUBLE(F, name)

BOTH(REFINED_INTRINSIC, sin)
BOTH(REFINED_INTRINSIC, cos)
BOTH(REFINED_INTRINSIC, tan)
BOTH(REFINED_INTRINSIC, asin)
BOTH(REFINED_INTRINSIC, acos)
BOTH(REFINED_INTRINSIC, atan)
BOTH(REFINED_INTRINSIC, log)
BOTH(REFINED_INTRINSIC, log2)
BOTH(REFINED_INTRINSIC, log10)
BOTH(REFINED_INTRINSIC, sinh)
BOTH(REFINED_BINARY_INTRINSIC, atan2)
BOTH(REFINED_BINARY_INTRINSIC, pow)
BOTH(REFINED_BINARY_FUNCTION, fmod)
BOTH(REFINED_BINARY_FUNCTION, hypot)
BOTH(REFINED_FUNCTION, erfc)
BOTH(REFINED_FUNCTION, normcdf)
IN_FLOAT(REFINED_INTRINSIC, cosh)
IN_FLOAT(REFINED_INTRINSIC, tanh)
IN_FLOAT(REFINED_FUNCTION, cbrt)
IN_FLOAT(REFINED_FUNCTION, erf)
IN_DOUBLE(REFINED_INTRINSIC, exp)
IN_DOUBLE(REFINED_INTRINSIC, exp2)
IN_DOUBLE(REFINED_INTRINSIC, exp10)
IN_DOUBLE(REFINED_FUNCTION, rsqrt)
REFINED_SINES_AND_COSINES(float, f, f32)
REFINED_SINES_AND_COSINES(double, , f64)
