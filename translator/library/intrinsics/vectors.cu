// Arithmetic on 64 bytes at once, for the matrix product of a CPU. The translator splits a program's vectors into
// scalars, and a driver does not join them again. The pointers are multiples of 64.
#include "translator/library/primitives.h"

DEVICE bool hasDouble() TARGET_ITEM("double");

// PoCL inlines vload and vstore too late to keep the sums in registers.
#define MULTIPLY_ADD(vector) "*($*0 " #vector "*)$0 += *($*1 " #vector "*)$1 * $2"
DEVICE void multiplyAddFloats(float*, const float*, float) OPENCL_EFFECT(f32, MULTIPLY_ADD(float16));
DEVICE void multiplyAddDoubles(double*, const double*, double) OPENCL_EFFECT(f64, MULTIPLY_ADD(double8));

EXPORT void __cocl_multiply_add_16_floats(float* sums, const float* values, float factor) {
  multiplyAddFloats(sums, values, factor);
}

EXPORT void __cocl_multiply_add_8_doubles(double* sums, const double* values, double factor) {
  if (hasDouble()) return multiplyAddDoubles(sums, values, factor);
  for (int i = 0; i < 8; ++i) sums[i] += values[i] * factor;
}
