// The inexact math functions. OpenCL's error bounds are looser than CUDA's, so its built-in functions serve only on
// NVIDIA's driver, where nearly all keep CUDA's.
#include "cocl/math_declarations.h"
#include "translator/library/math/algebraic.h"
#include "translator/library/math/bessel.h"
#include "translator/library/math/error_function.h"
#include "translator/library/math/gamma.h"

namespace cocl {

// NVIDIA's erfc and tgamma miss CUDA's bounds in float, and its erfc is the slower in double.
DEVICE consteval bool isSoundOnNvidia(const char* name) {
  return __builtin_strcmp(name, "erfc") != 0 && __builtin_strcmp(name, "tgamma") != 0;
}

}  // namespace cocl

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type

// Defines chosen::name, as the built-in function or the portable one.
#define CHOOSE(name, T, tag)                                                                                         \
  namespace cocl::opencl {                                                                                           \
  DEVICE T name(T x) OPENCL_PURE(tag, #name "($0)");                                                                 \
  }                                                                                                                  \
  namespace cocl::chosen {                                                                                           \
  DEVICE inline T name(T x) { return isSoundOnNvidia(#name) && __cocl_has_ptx() ? opencl::name(x) : math::name(x); } \
  }
#define CHOOSE_BINARY(name, T, tag)                                                                   \
  namespace cocl::opencl {                                                                            \
  DEVICE T name(T x, T y) OPENCL_PURE(tag, #name "($0, $1)");                                         \
  }                                                                                                   \
  namespace cocl::chosen {                                                                            \
  DEVICE inline T name(T x, T y) { return __cocl_has_ptx() ? opencl::name(x, y) : math::name(x, y); } \
  }

#define INTRINSIC(name, T, f, tag)                              \
  CHOOSE(name, T, tag)                                          \
  DEVICE T name##Intrinsic(T x) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x) { return cocl::chosen::name(x); }
#define BINARY_INTRINSIC(name, T, f, tag)                            \
  CHOOSE_BINARY(name, T, tag)                                        \
  DEVICE T name##Intrinsic(T x, T y) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x, T y) { return cocl::chosen::name(x, y); }
#define SHARED(name, T, f, tag) \
  CHOOSE(name, T, tag)          \
  EXPORT T name##f(T x) { return cocl::chosen::name(x); }
#define PORTABLE(name, T, f, tag) \
  EXPORT T name##f(T x) { return cocl::math::name(x); }

// On NVIDIA too these use the portable code, which reduces the angle once for both results.
#define SINE_AND_COSINE(T, f, tag)                                                        \
  DEVICE cocl::math::SineCosine<T> sincosIntrinsic(T x) LLVM_INTRINSIC("sincos." #tag);   \
  DEVICE cocl::math::SineCosine<T> sincosIntrinsic(T x) { return cocl::math::sincos(x); } \
  EXPORT void sincospi##f(T x, T* sine, T* cosine) {                                      \
    const auto both = cocl::math::sincospi(x);                                            \
    *sine = both.sine;                                                                    \
    *cosine = both.cosine;                                                                \
  }

#define NORMS(prefix, kReciprocal, T, f)                                                                   \
  EXPORT T prefix##norm3d##f(T x, T y, T z) { return cocl::math::lengthOf<kReciprocal>(x, y, z); }         \
  EXPORT T prefix##norm4d##f(T x, T y, T z, T w) { return cocl::math::lengthOf<kReciprocal>(x, y, z, w); } \
  EXPORT T prefix##norm##f(int count, const T* x) { return cocl::math::length<kReciprocal>(count, x); }

#define OTHERS(T, f, tag)                                                                \
  BINARY_INTRINSIC(atan2, T, f, tag)                                                     \
  BINARY_INTRINSIC(pow, T, f, tag)                                                       \
  SINE_AND_COSINE(T, f, tag)                                                             \
  NORMS(, false, T, f)                                                                   \
  NORMS(r, true, T, f)                                                                   \
  CHOOSE_BINARY(hypot, T, tag)                                                           \
  EXPORT T hypot##f(T x, T y) { return cocl::chosen::hypot(x, y); }                      \
  EXPORT T rhypot##f(T x, T y) { return cocl::math::lengthOf<true>(x, y); }              \
  EXPORT T jn##f(int order, T x) { return cocl::math::jn(order, x); }                    \
  EXPORT T yn##f(int order, T x) { return cocl::math::yn(order, x); }                    \
  EXPORT T normcdf##f(T x) {                                                             \
    return cocl::math::normalDistribution(x, [](T t) { return cocl::chosen::erfc(t); }); \
  }

// NOLINTEND(bugprone-macro-parentheses)

#define BOTH(F, name) F(name, float, f, f32) F(name, double, , f64)
#define INTRINSICS(name) BOTH(INTRINSIC, name)
#define SHARED_FUNCTIONS(name) BOTH(SHARED, name)
#define PORTABLE_FUNCTIONS(name) BOTH(PORTABLE, name)

__COCL_HASTENED_MATH(INTRINSICS)
__COCL_INTRINSIC_MATH(INTRINSICS)
__COCL_STANDARD_MATH(SHARED_FUNCTIONS)
__COCL_BESSEL_MATH(PORTABLE_FUNCTIONS)
SHARED_FUNCTIONS(cospi)
SHARED_FUNCTIONS(rsqrt)
SHARED_FUNCTIONS(sinpi)
PORTABLE_FUNCTIONS(erfcinv)
PORTABLE_FUNCTIONS(erfcx)
PORTABLE_FUNCTIONS(erfinv)
PORTABLE_FUNCTIONS(normcdfinv)
PORTABLE_FUNCTIONS(rcbrt)
OTHERS(float, f, f32)
OTHERS(double, , f64)
