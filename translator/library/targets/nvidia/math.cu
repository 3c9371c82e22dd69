// The math functions for which NVIDIA's OpenCL keeps CUDA's error bounds. Its erfc and tgamma miss them in float, and
// its erfc is slower than the common code in double.
#include "cocl/math_declarations.h"
#include "translator/library/primitives.h"

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define UNARY(name, T, tag)                          \
  namespace cocl::opencl {                           \
  DEVICE T name(T x) OPENCL_PURE(tag, #name "($0)"); \
  }
#define BINARY(name, T, tag)                                  \
  namespace cocl::opencl {                                    \
  DEVICE T name(T x, T y) OPENCL_PURE(tag, #name "($0, $1)"); \
  }

#define INTRINSIC(name, T, f, tag)                              \
  UNARY(name, T, tag)                                           \
  DEVICE T name##Intrinsic(T x) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x) { return cocl::opencl::name(x); }
#define BINARY_INTRINSIC(name, T, f, tag)                            \
  BINARY(name, T, tag)                                               \
  DEVICE T name##Intrinsic(T x, T y) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x, T y) { return cocl::opencl::name(x, y); }
#define FUNCTION(name, T, f, tag) \
  UNARY(name, T, tag)             \
  EXPORT T name##f(T x) { return cocl::opencl::name(x); }
#define BINARY_FUNCTION(name, T, f, tag) \
  BINARY(name, T, tag)                   \
  EXPORT T name##f(T x, T y) { return cocl::opencl::name(x, y); }
// NOLINTEND(bugprone-macro-parentheses)

#define BOTH(F, name) F(name, float, f, f32) F(name, double, , f64)
#define INTRINSICS(name) BOTH(INTRINSIC, name)

__COCL_HASTENED_MATH(INTRINSICS)
__COCL_INTRINSIC_MATH(INTRINSICS)
BOTH(BINARY_INTRINSIC, atan2)
BOTH(BINARY_INTRINSIC, pow)
BOTH(BINARY_FUNCTION, hypot)
BOTH(FUNCTION, acosh)
BOTH(FUNCTION, asinh)
BOTH(FUNCTION, atanh)
BOTH(FUNCTION, cbrt)
BOTH(FUNCTION, cospi)
BOTH(FUNCTION, erf)
BOTH(FUNCTION, expm1)
BOTH(FUNCTION, lgamma)
BOTH(FUNCTION, log1p)
BOTH(FUNCTION, rsqrt)
BOTH(FUNCTION, sinpi)
