// Arithmetic and conversions with a stated rounding.
#include "cocl/float_intrinsics.h"
#include "translator/library/intrinsics/ptx.h"
#include "translator/library/intrinsics/soft_float.h"
#include "translator/library/math/pair.h"

namespace cocl {
namespace {

// By CUDA's suffixes.
constexpr __cocl::Rounding rn = __cocl::kToNearest;
constexpr __cocl::Rounding rz = __cocl::kTowardsZero;
constexpr __cocl::Rounding ru = __cocl::kUpwards;
constexpr __cocl::Rounding rd = __cocl::kDownwards;

template <class T>
DEVICE T roundToWhole(T x, __cocl::Rounding rounding) {
  if (rounding == ru) return __builtin_elementwise_ceil(x);
  if (rounding == rd) return __builtin_elementwise_floor(x);
  return rounding == rn ? math::rint(x) : __builtin_elementwise_trunc(x);
}

template <class Integer, class T>
DEVICE Integer toInteger(T x, __cocl::Rounding rounding) {
  return __cocl::saturate<Integer>(roundToWhole(x, rounding));
}

template <class T, class Source>
DEVICE T toReal(Source x, __cocl::Rounding rounding) {
  using Format = soft::Format<T>;
  if (rounding == rn) return static_cast<T>(x);
  if constexpr (std::is_floating_point_v<Source>) {
    return math::fromBits<T>(Format::template convert<soft::Format<Source>>(math::bitsOf(x), rounding));
  } else {
    return math::fromBits<T>(std::is_signed_v<Source> ? Format::fromSigned(x, rounding)
                                                      : Format::fromUnsigned(x, rounding));
  }
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): T and the like are types

// Without the flag that allows contraction, plain operations stay apart, and the optimiser understands them.
#define NEAREST(prefix, T)                            \
  EXPORT T prefix##add_rn(T x, T y) { return x + y; } \
  EXPORT T prefix##sub_rn(T x, T y) { return x - y; } \
  EXPORT T prefix##mul_rn(T x, T y) { return x * y; } \
  EXPORT T prefix##div_rn(T x, T y) { return x / y; } \
  EXPORT T prefix##rcp_rn(T x) { return 1 / x; }      \
  EXPORT T prefix##sqrt_rn(T x) { return math::sqrt(x); }
NEAREST(__f, float)
NEAREST(__d, double)
EXPORT float __fmaf_rn(float x, float y, float z) { return math::fma(x, y, z); }
EXPORT float __fmaf_ieee_rn(float x, float y, float z) { return math::fma(x, y, z); }
EXPORT double __fma_rn(double x, double y, double z) { return math::fma(x, y, z); }

// In these, `mode` is CUDA's suffix, `ptx` is PTX's, and `r` is the constraint for T's registers.
#define UNARY(name, operation, mode, ptx, T, r)                                                          \
  EXPORT T name(T x) {                                                                                   \
    return __cocl_has_ptx() ? PTX(T, "=" r, #operation ptx " %0, %1;", r(x)) : soft::operation(x, mode); \
  }
#define BINARY(name, operation, mode, ptx, T, r)                                                                      \
  EXPORT T name(T x, T y) {                                                                                           \
    return __cocl_has_ptx() ? PTX(T, "=" r, #operation ptx " %0, %1, %2;", r(x), r(y)) : soft::operation(x, y, mode); \
  }
#define FUSED(name, mode, ptx, T, r)                                                        \
  EXPORT T name(T x, T y, T z) {                                                            \
    return __cocl_has_ptx() ? PTX(T, "=" r, "fma" ptx " %0, %1, %2, %3;", r(x), r(y), r(z)) \
                            : soft::fma(x, y, z, mode);                                     \
  }
#define ARITHMETIC(prefix, mode, ptx, T, r)        \
  BINARY(prefix##add_##mode, add, mode, ptx, T, r) \
  BINARY(prefix##sub_##mode, sub, mode, ptx, T, r) \
  BINARY(prefix##mul_##mode, mul, mode, ptx, T, r) \
  BINARY(prefix##div_##mode, div, mode, ptx, T, r) \
  UNARY(prefix##rcp_##mode, rcp, mode, ptx, T, r)  \
  UNARY(prefix##sqrt_##mode, sqrt, mode, ptx, T, r)
#define DIRECTED(mode, ptx)                               \
  ARITHMETIC(__f, mode, ptx ".f32", float, "f")           \
  ARITHMETIC(__d, mode, ptx ".f64", double, "d")          \
  FUSED(__fmaf_##mode, mode, ptx ".f32", float, "f")      \
  FUSED(__fmaf_ieee_##mode, mode, ptx ".f32", float, "f") \
  FUSED(__fma_##mode, mode, ptx ".f64", double, "d")
DIRECTED(rz, ".rz")
DIRECTED(ru, ".rp")
DIRECTED(rd, ".rm")

#define CONVERT(name, portable, mode, ptx, To, to, From, from)                                        \
  EXPORT To name##_##mode(From x) {                                                                   \
    return __cocl_has_ptx() ? PTX(To, "=" to, "cvt" ptx " %0, %1;", from(x)) : portable<To>(x, mode); \
  }
#define CONVERT_REAL(T, type, r, mode, ptx)                                              \
  CONVERT(__##T##2int, toInteger, mode, ptx "i.s32" type, int, "r", T, r)                \
  CONVERT(__##T##2uint, toInteger, mode, ptx "i.u32" type, unsigned, "r", T, r)          \
  CONVERT(__##T##2ll, toInteger, mode, ptx "i.s64" type, long long, "l", T, r)           \
  CONVERT(__##T##2ull, toInteger, mode, ptx "i.u64" type, unsigned long long, "l", T, r) \
  CONVERT(__ll2##T, toReal, mode, ptx type ".s64", T, r, long long, "l")                 \
  CONVERT(__ull2##T, toReal, mode, ptx type ".u64", T, r, unsigned long long, "l")
#define CONVERSIONS(mode, ptx)                                                   \
  CONVERT_REAL(float, ".f32", "f", mode, ptx)                                    \
  CONVERT_REAL(double, ".f64", "d", mode, ptx)                                   \
  CONVERT(__int2float, toReal, mode, ptx ".f32.s32", float, "f", int, "r")       \
  CONVERT(__uint2float, toReal, mode, ptx ".f32.u32", float, "f", unsigned, "r") \
  CONVERT(__double2float, toReal, mode, ptx ".f32.f64", float, "f", double, "d")
CONVERSIONS(rn, ".rn")
CONVERSIONS(rz, ".rz")
CONVERSIONS(ru, ".rp")
CONVERSIONS(rd, ".rm")

// NOLINTEND(bugprone-macro-parentheses)

DEVICE float roughRsqrt(float x) PURE_BUILTIN(Rsqrt, f32);

// One step of Halley's method on an exact residual. Tried on every float in [1, 4), it rounds correctly.
EXPORT float __frsqrt_rn(float x) {
  if (!math::isFinitePositive(x)) return roughRsqrt(x);
  const auto [fraction, exponent] = math::decompose(x, 1.0F);
  const float reduced = (exponent & 1) != 0 ? 2 * fraction : fraction;
  const float rough = roughRsqrt(reduced);
  const math::Pair<float> square = math::exactProduct(rough, rough);
  const float residual = math::fma(-reduced, square.low, math::fma(-reduced, square.high, 1));
  return math::fma(rough * residual, math::fma(residual, 0.375F, 0.5F), rough) *
         math::powerOfTwo<float>(-(exponent >> 1));
}

}  // namespace cocl
