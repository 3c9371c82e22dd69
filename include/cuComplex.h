/* Complex numbers as pairs of floats or doubles, for C and C++, host and device. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include <math.h>

#include "vector_types.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __COCL_FUNCTION static __inline__ __host__ __device__
#define __COCL_COMPLEX(Complex, Real, f)                                                                   \
  __COCL_FUNCTION Complex make_##Complex(Real real, Real imaginary) {                                      \
    Complex made = {real, imaginary};                                                                      \
    return made;                                                                                           \
  }                                                                                                        \
  __COCL_FUNCTION Real cuCreal##f(Complex a) { return a.x; }                                               \
  __COCL_FUNCTION Real cuCimag##f(Complex a) { return a.y; }                                               \
  __COCL_FUNCTION Real cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                                 \
  __COCL_FUNCTION Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }                       \
  __COCL_FUNCTION Complex cuCadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); } \
  __COCL_FUNCTION Complex cuCsub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); } \
  __COCL_FUNCTION Complex cuCmul##f(Complex a, Complex b) {                                                \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                   \
  }                                                                                                        \
  __COCL_FUNCTION Complex cuCfma##f(Complex a, Complex b, Complex c) {                                     \
    return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);                       \
  }                                                                                                        \
  /* Scaling keeps the divisor's square in range. */                                                       \
  __COCL_FUNCTION Complex cuCdiv##f(Complex a, Complex b) {                                                \
    const Real scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                                  \
    const Complex conjugate = make_##Complex(b.x * scale, -b.y * scale);                                   \
    const Complex product = cuCmul##f(make_##Complex(a.x * scale, a.y * scale), conjugate);                \
    const Real factor = 1 / (conjugate.x * conjugate.x + conjugate.y * conjugate.y);                       \
    return make_##Complex(product.x * factor, product.y * factor);                                         \
  }
__COCL_COMPLEX(cuFloatComplex, float, f)
__COCL_COMPLEX(cuDoubleComplex, double, )
#undef __COCL_COMPLEX

__COCL_FUNCTION cuComplex make_cuComplex(float real, float imaginary) { return make_cuFloatComplex(real, imaginary); }
__COCL_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return make_cuDoubleComplex(a.x, a.y); }
__COCL_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_cuFloatComplex((float)a.x, (float)a.y);
}
#undef __COCL_FUNCTION

#endif
