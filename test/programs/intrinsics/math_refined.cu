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

#define REFINED(F, name, low, high, single, dual) \
  F(name, refined::name<WorstGpu>(x), name##l(x), low, high, single, dual, none)
#define FUNCTIONS(F)                                                                                               \
  REFINED(F, exp, -750, 750, 1, 1)                                                                                 \
  REFINED(F, exp2, -1100, 1100, 1, 1)                                                                              \
  REFINED(F, exp10, -330, 330, 1, 1)                                                                               \
  REFINED(F, log, 0, 4, 1, 1)                                                                                      \
  REFINED(F, log2, 0, 4, 1, 1)                                                                                     \
  REFINED(F, log10, 0, 4, 1, 1)                                                                                    \
  F(rsqrt, refined::rsqrt<WorstGpu>(x), 1 / sqrtl(x), 0, 4, 1, 1, none)                                            \
  F(pow, refined::pow<WorstGpu>(x, y), powl(x, y), -40, 200, 4, 2, none)                                           \
  F(pow near 1, refined::pow<WorstGpu>(1 + x / 4096, y), powl(T(1 + T(x / 4096)), y), -1700, 2100, 4, 2, none)     \
  F(whole pow, refined::pow<WorstGpu>(wholeUpTo(x, 15), wholeUpTo(fabs(y), 6)),                                    \
    powl(wholeUpTo(x, 15), wholeUpTo(fabsl(y), 6)), -15, 15, 0, 0, none)                                           \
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
