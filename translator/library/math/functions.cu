// The inexact math functions. OpenCL's error bounds are looser than CUDA's, so its built-in functions do not serve.
#include "cocl/math_declarations.h"
#include "translator/library/math/algebraic.h"
#include "translator/library/math/bessel.h"
#include "translator/library/math/error_function.h"
#include "translator/library/math/gamma.h"
#include "translator/library/math/refined/definitions.h"
#include "translator/library/math/unfused.h"

// NOLINTBEGIN(google-build-using-namespace): a name means the first that there is of chosen::, lean:: and math::
namespace cocl::math::lean {
using namespace math;
}  // namespace cocl::math::lean

namespace cocl::math::chosen {
using namespace lean;
// NOLINTEND(google-build-using-namespace)

#define BY_DEVICE(name)                                     \
  template <class T>                                        \
  DEVICE auto name(T x) {                                   \
    return hasSoftFma() ? unfused::name(x) : lean::name(x); \
  }
BY_DEVICE(exp)
BY_DEVICE(exp2)
BY_DEVICE(log)
BY_DEVICE(log2)
BY_DEVICE(sin)
BY_DEVICE(cos)
BY_DEVICE(sincos)
BY_DEVICE(erfc)

// For a device that has no estimates of its own.
struct AnyDevice {
  template <class T>
  DEVICE static T reciprocal(T x) {
    return 1 / x;
  }
  template <class T>
  DEVICE static T rsqrt(T x) {
    return lean::rsqrt(x);
  }
  DEVICE static float copysign(float x, float y) { return math::copysign(x, y); }
  DEVICE static double join(uint32_t top, uint32_t bottom) { return fromBits<double>(uint64_t{top} << 32 | bottom); }
};

#define REFINED(name)                      \
  template <class... T>                    \
  DEVICE auto name(T... x) {               \
    return refined::name<AnyDevice>(x...); \
  }
REFINED(asin)
REFINED(acos)
REFINED(atan)
REFINED(atan2)
REFINED(fmod)
REFINED(pow)

DEVICE bool loopsOverThreads() TARGET_ITEM("thread-loops");

// In a loop over threads, the refined form's branch costs more than it saves.
template <class T>
DEVICE T hypot(T x, T y) {
  return loopsOverThreads() ? lengthOf<false>(x, y) : refined::hypot<AnyDevice>(x, y);
}

template <class T>
DEVICE T sinpi(T x) {
  return refined::sincospi(x).sine;
}
template <class T>
DEVICE T cospi(T x) {
  return refined::sincospi(x).cosine;
}
}  // namespace cocl::math::chosen

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type

#define INTRINSIC(name, T, f, tag)                              \
  DEVICE T name##Intrinsic(T x) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x) { return cocl::math::chosen::name(x); }
#define BINARY_INTRINSIC(name, T, f, tag)                            \
  DEVICE T name##Intrinsic(T x, T y) LLVM_INTRINSIC(#name "." #tag); \
  DEVICE T name##Intrinsic(T x, T y) { return cocl::math::chosen::name(x, y); }
#define FUNCTION(name, T, f, tag) \
  EXPORT T name##f(T x) { return cocl::math::chosen::name(x); }

// These reduce the angle once for both results.
#define SINE_AND_COSINE(T, f, tag)                                                                \
  DEVICE cocl::math::SineCosine<T> sincosIntrinsic(T x) LLVM_INTRINSIC("sincos." #tag);           \
  DEVICE cocl::math::SineCosine<T> sincosIntrinsic(T x) { return cocl::math::chosen::sincos(x); } \
  EXPORT void sincospi##f(T x, T* sine, T* cosine) {                                              \
    const auto both = cocl::math::refined::sincospi(x);                                           \
    *sine = both.sine;                                                                            \
    *cosine = both.cosine;                                                                        \
  }

#define NORMS(prefix, kReciprocal, T, f)                                                                   \
  EXPORT T prefix##norm3d##f(T x, T y, T z) { return cocl::math::lengthOf<kReciprocal>(x, y, z); }         \
  EXPORT T prefix##norm4d##f(T x, T y, T z, T w) { return cocl::math::lengthOf<kReciprocal>(x, y, z, w); } \
  EXPORT T prefix##norm##f(int count, const T* x) { return cocl::math::length<kReciprocal>(count, x); }

#define OTHERS(T, f, tag)                                                              \
  BINARY_INTRINSIC(atan2, T, f, tag)                                                   \
  BINARY_INTRINSIC(pow, T, f, tag)                                                     \
  SINE_AND_COSINE(T, f, tag)                                                           \
  NORMS(, false, T, f)                                                                 \
  NORMS(r, true, T, f)                                                                 \
  EXPORT T fmod##f(T x, T y) { return cocl::math::chosen::fmod(x, y); }                \
  EXPORT T hypot##f(T x, T y) { return cocl::math::chosen::hypot(x, y); }              \
  EXPORT T rhypot##f(T x, T y) { return cocl::math::lengthOf<true>(x, y); }            \
  EXPORT T jn##f(int order, T x) { return cocl::math::jn(order, x); }                  \
  EXPORT T yn##f(int order, T x) { return cocl::math::yn(order, x); }                  \
  EXPORT T normcdf##f(T x) {                                                           \
    return cocl::math::normalDistribution(x, [](T t) { return cocl::math::erfc(t); }); \
  }

// NOLINTEND(bugprone-macro-parentheses)

#define BOTH(F, name) F(name, float, f, f32) F(name, double, , f64)
#define INTRINSICS(name) BOTH(INTRINSIC, name)
#define FUNCTIONS(name) BOTH(FUNCTION, name)

__COCL_HASTENED_MATH(INTRINSICS)
__COCL_INTRINSIC_MATH(INTRINSICS)
__COCL_STANDARD_MATH(FUNCTIONS)
__COCL_BESSEL_MATH(FUNCTIONS)
FUNCTIONS(cospi)
FUNCTIONS(rsqrt)
FUNCTIONS(sinpi)
FUNCTIONS(erfcinv)
FUNCTIONS(erfcx)
FUNCTIONS(erfinv)
FUNCTIONS(normcdfinv)
FUNCTIONS(rcbrt)
OTHERS(float, f, f32)
OTHERS(double, , f64)
