// The forms of the math functions for GPUs keep CUDA's bounds, even with the worst estimates that a GPU may give them.
// flags: -std=c++20 -fmad=false -I ../../..
#include "translator/library/math/refined/definitions.h"

namespace refined = cocl::math::refined;

struct WorstGpu {
  // The argument's bits decide to which side an estimate errs.
  template <class T>
  __device__ static double spoil(double exact, T x, double error) {
    return exact * (__popcll(cocl::math::bitsOf(x)) % 2 == 0 ? 1 + error : 1 - error);
  }
  template <class T>
  __device__ static T flush(T x) {
    return fabs(x) < cocl::math::powerOfTwo<T>(1 - cocl::math::kBias<T>) ? 0 * x : x;
  }
  __device__ static float reciprocal(float x) { return flush<float>(spoil(1.0 / flush(x), x, 0x1p-25)); }
  __device__ static double reciprocal(double x) { return flush(spoil(1 / flush(x), x, 0x1p-19)); }
  __device__ static float rsqrt(float x) { return spoil(1 / sqrt(double(flush(x))), x, 0x1p-24); }
  __device__ static double rsqrt(double x) { return spoil(1 / sqrt(flush(x)), x, 0x1p-19); }
  __device__ static float exp2(float x) { return flush<float>(spoil(::exp2(double(x)), x, 0x1.8p-24)); }
  __device__ static float log2(float x) {
    const double exact = ::log2(double(flush(x)));
    return fabs(exact) < 1 ? exact + spoil(1, x, 0x1p-22) - 1 : spoil(exact, x, 0x1p-22);
  }
  __device__ static float copysign(float x, float y) { return copysignf(x, y); }
  __device__ static double join(uint32_t top, uint32_t bottom) { return __hiloint2double(top, bottom); }
};

template <class T>
__device__ T partOf(cocl::math::SineCosine<T> both, bool wantsSine) {
  return wantsSine ? both.sine : both.cosine;
}

// Whole powers such as 10^2 must be exact, since programs cast them to integers.
template <class T>
__host__ __device__ T wholeUpTo(T x, int greatest) {
  return fabs(x) < greatest ? rint(x) : greatest;
}

template <class T>
__host__ __device__ T powerOfTen(T x) {
  T power = 1;
  for (int left = wholeUpTo(fabs(x), 10); left > 0; --left) power *= 10;
  return power;
}

inline long double rsqrtl(long double x) { return 1 / sqrtl(x); }

#define REFINED(F, name, low, high, single, dual) \
  F(name, refined::name<WorstGpu>(x), name##l(x), low, high, single, dual, none)
// The other type has no such form, and gets the ordinary function.
#define ONLY(F, Type, name, low, high, single, dual)                                                                  \
  F(name, (sizeof(T) == sizeof(Type) ? T(refined::name<WorstGpu>(Type(x))) : name(x)), name##l(x), low, high, single, \
    dual, none)
#define FUNCTIONS(F)                                                                                               \
  ONLY(F, double, exp, -750, 750, 2, 1)                                                                            \
  ONLY(F, double, exp2, -1100, 1100, 2, 1)                                                                         \
  ONLY(F, double, exp10, -330, 330, 2, 1)                                                                          \
  ONLY(F, double, rsqrt, 0, 4, 2, 1)                                                                               \
  ONLY(F, float, cosh, -100, 100, 2, 1)                                                                            \
  ONLY(F, float, tanh, -3, 3, 2, 1)                                                                                \
  ONLY(F, float, cbrt, -8, 8, 1, 1)                                                                                \
  ONLY(F, float, erf, -5, 5, 2, 2)                                                                                 \
  REFINED(F, sinh, -100, 720, 3, 2)                                                                                \
  REFINED(F, log, 0, 4, 1, 1)                                                                                      \
  REFINED(F, log2, 0, 4, 1, 1)                                                                                     \
  REFINED(F, log10, 0, 4, 2, 1)                                                                                    \
  F(pow, refined::pow<WorstGpu>(x, y), powl(x, y), -40, 200, 4, 2, none)                                           \
  F(pow near 1, refined::pow<WorstGpu>(1 + x / 4096, y), powl(T(1 + T(x / 4096)), y), -1700, 2100, 4, 2, none)     \
  F(whole pow, refined::pow<WorstGpu>(wholeUpTo(x, 15), wholeUpTo(fabs(y), 6)),                                    \
    powl(wholeUpTo(x, 15), wholeUpTo(fabsl(y), 6)), -15, 15, 0, 0, none)                                           \
  F(whole log10, refined::log10<WorstGpu>(powerOfTen(x)), rintl(log10l(powerOfTen(x))), 0, 10, 0, 0, none)         \
  REFINED(F, sin, -2e5, 2e5, 2, 2)                                                                                 \
  REFINED(F, cos, -2e5, 2e5, 2, 2)                                                                                 \
  REFINED(F, tan, -100, 100, 4, 2)                                                                                 \
  F(sincos, partOf(refined::sincos(x), y > 0), y > 0 ? sinl(x) : cosl(x), -10, 10, 2, 2, none)                     \
  F(sincospi, partOf(refined::sincospi(x), y > 0), y > 0 ? reference::sinpi(x) : reference::cospi(x), -4, 4, 1, 2, \
    none)                                                                                                          \
  REFINED(F, asin, -1, 1, 2, 2)                                                                                    \
  REFINED(F, acos, -1, 1, 2, 2)                                                                                    \
  REFINED(F, atan, -8, 8, 2, 2)                                                                                    \
  F(atan2, refined::atan2<WorstGpu>(y, x), atan2l(y, x), -8, 8, 3, 2, none)                                        \
  F(hypot, refined::hypot<WorstGpu>(x, y), hypotl(x, y), -4, 4, 3, 2, none)                                        \
  F(fmod, refined::fmod<WorstGpu>(x, y), fmodl(x, y), -100, 100, 0, 0, none)                                       \
  REFINED(F, erfc, -6, 28, 4, 5)                                                                                   \
  F(normcdf, refined::normcdf<WorstGpu>(x), erfcl(-x / sqrtl(2)) / 2, -39, 9, 5, 5, none)

#include "math_accuracy.h"

int main(int argc, char** argv) { return measureAll<float>(argc, argv) | measureAll<double>(argc, argv); }
