// The math functions that are left to NVIDIA's OpenCL, which keeps CUDA's error bounds for them. Its erfc and tgamma
// miss them in float.
#include "cocl/math_declarations.h"
#include "translator/library/primitives.h"

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DECLARE(name, T, tag)                        \
  namespace cocl::opencl {                           \
  DEVICE T name(T x) OPENCL_PURE(tag, #name "($0)"); \
  }
#define INTRINSIC(name, T, f, tag)                              \
  DECLARE(name, T, tag)                                         \
  DEVICE T name##Intrinsic(T x) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x) { return cocl::opencl::name(x); }
#define FUNCTION(name, T, f, tag) \
  DECLARE(name, T, tag)           \
  EXPORT T name##f(T x) { return cocl::opencl::name(x); }
// NOLINTEND(bugprone-macro-parentheses)

#define IN_FLOAT(F, name) F(name, float, f, f32)
#define IN_DOUBLE(F, name) F(name, double, , f64)
#define BOTH(F, name) IN_FLOAT(F, name) IN_DOUBLE(F, name)

IN_FLOAT(INTRINSIC, exp)
IN_FLOAT(INTRINSIC, exp2)
IN_FLOAT(INTRINSIC, exp10)
IN_FLOAT(FUNCTION, rsqrt)
IN_DOUBLE(INTRINSIC, cosh)
IN_DOUBLE(INTRINSIC, tanh)
IN_DOUBLE(FUNCTION, cbrt)
IN_DOUBLE(FUNCTION, erf)
BOTH(FUNCTION, acosh)
BOTH(FUNCTION, asinh)
BOTH(FUNCTION, atanh)
BOTH(FUNCTION, cospi)
BOTH(FUNCTION, expm1)
BOTH(FUNCTION, lgamma)
BOTH(FUNCTION, log1p)
BOTH(FUNCTION, sinpi)
