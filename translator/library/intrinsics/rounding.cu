// Arithmetic and conversions with a stated rounding.
#include "cocl/c_library.h"
#include "cocl/float_intrinsics.h"
#include "translator/library/intrinsics/directed.h"
#include "translator/library/math/pair.h"

namespace cocl {
namespace {

// The rounding modes, named by CUDA's suffixes for use in rounding.def.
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

// Without the flag that allows contraction, plain operations are not fused, and the optimiser understands them.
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

#define UNARY(name, operation, mode, ptx, T, r) \
  EXPORT T name(T x) { return directed::operation(x, mode); }
#define BINARY(name, operation, mode, ptx, T, r) \
  EXPORT T name(T x, T y) { return directed::operation(x, y, mode); }
#define FUSED(name, mode, ptx, T, r) \
  EXPORT T name(T x, T y, T z) { return directed::fma(x, y, z, mode); }
#define CONVERT(name, kind, mode, ptx, To, to, From, from) \
  EXPORT To name##_##mode(From x) { return kind<To>(x, mode); }
#include "translator/library/intrinsics/rounding.def"

// NOLINTEND(bugprone-macro-parentheses)

DEVICE float approximateRsqrt(float x) PURE_BUILTIN(Rsqrt, f32);

// One step of Halley's method on an exact residual. Tried on every float in [1, 4), it rounds correctly.
EXPORT float __frsqrt_rn(float x) {
  if (!math::isFinitePositive(x)) return approximateRsqrt(x);
  const auto [fraction, exponent] = math::decompose(x, 1.0F);
  const float reduced = (exponent & 1) != 0 ? 2 * fraction : fraction;
  const float estimate = approximateRsqrt(reduced);
  const math::Pair<float> square = math::exactProduct(estimate, estimate);
  const float residual = math::fma(-reduced, square.low, math::fma(-reduced, square.high, 1));
  return math::fma(estimate * residual, math::fma(residual, 0.375F, 0.5F), estimate) *
         math::powerOfTwo<float>(-(exponent >> 1));
}

}  // namespace cocl
