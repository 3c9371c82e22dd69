// Measures each inexact math function against long double, and holds it to CUDA's documented bound: a distance in ulps
// from the correctly rounded result. Prints the greatest error from the true result. An argument sets the sample count.
#pragma once

#include <algorithm>
#include <string>

#include "check.h"
#include "samples.h"

namespace reference {

using Real = long double;
const Real kPi = 4 * atanl(1);

inline Real sinpi(Real x) {
  const Real turn = remainderl(x, 2);
  if (rintl(turn) == turn) return 0 * x;
  return sinl(kPi * (fabsl(turn) > 0.5L ? copysignl(1, turn) - turn : turn));
}
inline Real cospi(Real x) { return sinpi(0.5L - fabsl(remainderl(x, 2))); }

inline Real erfcx(Real x) {
  if (x < -100) return INFINITY;
  if (x < 50) return expl(x * x) * (1 + fmal(x, x, -(x * x))) * erfcl(x);
  Real fraction = x;
  for (int k = 20; k > 0; --k) fraction = x + k / 2.0L / fraction;
  return 1 / (sqrtl(kPi) * fraction);
}

// Finds by bisection where a rising function reaches y.
template <class Function>
Real solve(Function function, Real y, Real low, Real high) {
  for (int step = 0; step < 70; ++step) (function((low + high) / 2) < y ? low : high) = (low + high) / 2;
  return high;
}
inline Real erfcinv(Real z);
inline Real erfinv(Real y) {
  if (fabsl(y) <= 0.5L) return copysignl(solve([](Real x) { return erfl(x); }, fabsl(y), 0, fabsl(y)), y);
  return copysignl(erfcinv(1 - fabsl(y)), y);
}
inline Real erfcinv(Real z) {
  if (!(z > 0 && z < 2)) return z == 0 || z == 2 ? (1 - z) * INFINITY : NAN;
  if (z >= 0.5L) return erfinv(1 - z);
  return solve([](Real x) { return -erfcl(x); }, -z, 0, 28);
}

inline Real besselI(int order, Real x) {
  Real term = order == 0 ? 1 : x / 2, sum = term;
  for (int k = 1; fabsl(term) > fabsl(sum) * 1e-22L; ++k) sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

// The absolute error that CUDA allows beside the bound in ulps, for float or for double.
inline Real none(Real, bool) { return 0; }
inline Real besideZeros(Real x, bool isFloat) { return x < -2.26L && x > -23.1L ? (isFloat ? 2e-6L : 4e-15L) : 0; }
// Below 8 this is only the reference's own error.
inline Real oscillating(Real x, bool isFloat) {
  return fabsl(x) >= 8 ? (isFloat ? 2.2e-6L : 5e-12L) : (fabsl(x) > 0.5L) * 1e-18L;
}
inline Real ofHigherOrder(Real x, bool isFloat) { return fabsl(x) >= 3 ? (isFloat ? 2.2e-6L : 5e-12L) : 0; }

}  // namespace reference

// Calls the float or the double form of a function that has no overloads.
#define TYPED(name, ...) (sizeof(T) == 4 ? T(name##f(__VA_ARGS__)) : T(name(__VA_ARGS__)))

// F(name, call, reference, usual range of x and y, ulps for float, ulps for double, absolute error)
#define STANDARD(F, name, low, high, single, dual) F(name, name(x), name##l(x), low, high, single, dual, none)
#ifndef FUNCTIONS
#define FUNCTIONS(F)                                                                                          \
  STANDARD(F, exp, -750, 750, 2, 1)                                                                           \
  STANDARD(F, exp2, -160, 160, 2, 1)                                                                          \
  STANDARD(F, exp10, -50, 50, 2, 1)                                                                           \
  STANDARD(F, expm1, -40, 100, 1, 1)                                                                          \
  STANDARD(F, log, 0, 4, 1, 1)                                                                                \
  STANDARD(F, log2, 0, 4, 1, 1)                                                                               \
  STANDARD(F, log10, 0, 4, 2, 1)                                                                              \
  STANDARD(F, log1p, -1, 4, 1, 1)                                                                             \
  F(pow, pow(x, y), powl(x, y), -40, 200, 4, 2, none)                                                         \
  F(pow near 1, pow(1 + x / 4096, y), powl(T(1 + T(x / 4096)), y), -1700, 2100, 4, 2, none)                   \
  F(pow 1.5, pow(x, T(1.5)), powl(x, 1.5L), 0, 8, 4, 2, none)                                                 \
  F(pow 3, pow(x, T(3)), powl(x, 3), -8, 8, 4, 2, none)                                                       \
  F(pow 4, pow(x, T(4)), powl(x, 4), -8, 8, 4, 2, none)                                                       \
  F(pow 5, pow(x, T(5)), powl(x, 5), -8, 8, 4, 2, none)                                                       \
  STANDARD(F, sin, -1e5, 1e5, 2, 2)                                                                           \
  STANDARD(F, cos, -1e5, 1e5, 2, 2)                                                                           \
  STANDARD(F, tan, -100, 100, 4, 2)                                                                           \
  F(sinpi, sinpi(x), reference::sinpi(x), -4, 4, 1, 2, none)                                                  \
  F(cospi, cospi(x), reference::cospi(x), -4, 4, 1, 2, none)                                                  \
  F(sincos, partOfSincos(x, y > 0), y > 0 ? sinl(x) : cosl(x), -10, 10, 2, 2, none)                           \
  F(sincospi, partOfSincospi(x, y > 0), y > 0 ? reference::sinpi(x) : reference::cospi(x), -4, 4, 1, 2, none) \
  STANDARD(F, asin, -1, 1, 2, 2)                                                                              \
  STANDARD(F, acos, -1, 1, 2, 2)                                                                              \
  STANDARD(F, atan, -8, 8, 2, 2)                                                                              \
  F(atan2, atan2(y, x), atan2l(y, x), -8, 8, 3, 2, none)                                                      \
  STANDARD(F, sinh, -100, 720, 3, 2)                                                                          \
  STANDARD(F, cosh, -100, 720, 2, 1)                                                                          \
  STANDARD(F, tanh, -20, 20, 2, 1)                                                                            \
  STANDARD(F, asinh, -10, 10, 3, 3)                                                                           \
  STANDARD(F, acosh, 1, 4, 4, 3)                                                                              \
  STANDARD(F, atanh, -1, 1, 3, 2)                                                                             \
  F(rsqrt, rsqrt(x), 1 / sqrtl(x), 0, 4, 2, 1, none)                                                          \
  STANDARD(F, cbrt, -8, 8, 1, 1)                                                                              \
  F(rcbrt, rcbrt(x), 1 / cbrtl(x), -8, 8, 1, 1, none)                                                         \
  F(hypot, hypot(x, y), hypotl(x, y), -4, 4, 3, 2, none)                                                      \
  F(rhypot, TYPED(rhypot, x, y), 1 / hypotl(x, y), -4, 4, 2, 1, none)                                         \
  F(norm3d, TYPED(norm3d, x, y, x), hypotl(hypotl(x, y), x), -4, 4, 3, 2, none)                               \
  F(rnorm4d, TYPED(rnorm4d, x, y, y, x), 1 / (hypotl(x, y) * sqrtl(2)), -4, 4, 2, 1, none)                    \
  STANDARD(F, erf, -6, 6, 2, 2)                                                                               \
  STANDARD(F, erfc, -6, 28, 4, 5)                                                                             \
  F(erfcx, erfcx(x), reference::erfcx(x), -28, 40, 4, 4, none)                                                \
  F(erfinv, erfinv(x), reference::erfinv(x), -1, 1, 2, 5, none)                                               \
  F(erfcinv, erfcinv(x), reference::erfcinv(x), 0, 2, 4, 6, none)                                             \
  F(normcdf, normcdf(x), erfcl(-x / sqrtl(2)) / 2, -39, 9, 5, 5, none)                                        \
  F(normcdfinv, normcdfinv(x), 0 - sqrtl(2) * reference::erfcinv(2 * x), 0, 1, 5, 8, none)                    \
  F(lgamma, lgamma(x), lgammal(x), -30, 30, 6, 4, besideZeros)                                                \
  STANDARD(F, tgamma, -185, 175, 5, 10)                                                                       \
  F(j0, j0(x), j0l(x), -30, 30, 9, 7, oscillating)                                                            \
  F(j1, j1(x), j1l(x), -30, 30, 9, 7, oscillating)                                                            \
  F(y0, y0(x), y0l(x), 0, 30, 9, 7, oscillating)                                                              \
  F(y1, y1(x), y1l(x), 0, 30, 9, 7, oscillating)                                                              \
  F(jn, jn(3, x), jnl(3, x), -30, 30, 16, 16, ofHigherOrder)                                                  \
  F(yn, yn(3, x), ynl(3, x), 0, 30, 10, 10, ofHigherOrder)                                                    \
  F(cyl_bessel_i0, cyl_bessel_i0(x), reference::besselI(0, x), -100, 720, 6, 6, none)                         \
  F(cyl_bessel_i1, cyl_bessel_i1(x), reference::besselI(1, x), -100, 720, 6, 6, none)
#endif

template <class T>
__device__ T partOfSincos(T x, bool wantsSine) {
  T sine, cosine;
  sincos(x, &sine, &cosine);
  return wantsSine ? sine : cosine;
}

template <class T>
__device__ T partOfSincospi(T x, bool wantsSine) {
  T sine, cosine;
  sincospi(x, &sine, &cosine);
  return wantsSine ? sine : cosine;
}

template <class T>
__global__ void evaluate(int function, int count, const T* xs, const T* ys, T* results) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const T x = xs[i], y = ys[i];
  int index = 0;
#define EVALUATE(name, call, ...) \
  if (function == index++) results[i] = call;
  FUNCTIONS(EVALUATE)
}

struct Function {
  const char* name;
  long double (*exact)(long double x, long double y);
  double low, high;
  int ulps;
  long double (*absolute)(long double x, bool isFloat);
};

// In turn: any bits at all, small numbers, moderate ones, those beside the range's ends or beside a multiple of pi / 2,
// and the usual range.
template <class T>
T sample(const Function& function, int kind) {
  const long double shrink = ldexpl(1, -int(randomBits() % std::numeric_limits<T>::digits));
  switch (kind % 8) {
    case 0: return fromBits<T>(randomBits());
    case 1: return T(randomBetween(-1, 1) * shrink);
    case 2: return T(randomBetween(-10, 10));
    case 3:
      return T(randomBits() % 2 ? function.low + randomBetween(0, shrink) : function.high - randomBetween(0, shrink));
    case 4: return T(rintl(randomBetween(-1, 1) / shrink) * reference::kPi / 2);
    default: return T(randomBetween(function.low, function.high));
  }
}

template <class T>
long double ulpOf(T x) {
  using Limits = std::numeric_limits<T>;
  return ldexpl(Limits::epsilon(), ilogb(std::min(std::max(std::fabs(x), Limits::min()), Limits::max())));
}

template <class T>
void measure(const Function& function, int index, int count) {
  std::vector<T> xs, ys;
  for (T x : specialValues<T>()) {
    for (T y : specialValues<T>()) xs.push_back(x), ys.push_back(y);
  }
  for (int i = 0; i < count; ++i) {
    xs.push_back(sample<T>(function, i));
    ys.push_back(sample<T>(function, i / 8));
    // A signalling NaN would be quiet by the time it reached the reference.
    for (T* value : {&xs.back(), &ys.back()}) *value = std::isnan(*value) ? 0 : *value;
  }
  T *x = to_device(xs), *y = to_device(ys), *out = device_array<T>(xs.size());
  evaluate<<<(xs.size() + 63) / 64, 64>>>(index, int(xs.size()), x, y, out);
  const std::vector<T> results = to_host(out, xs.size());
  for (T* array : {x, y, out}) OK(cudaFree(array));

  long double worst = 0;
  int failures = 0;
  for (size_t i = 0; i < xs.size(); ++i) {
    const long double exact = function.exact(xs[i], ys[i]), absolute = function.absolute(xs[i], sizeof(T) == 4);
    const T got = results[i], rounded = T(exact);
    if (identical(got, rounded) && !std::isfinite(got)) continue;
    const long double distance = fabsl((long double)got - rounded), error = fabsl(got - exact) / ulpOf(rounded);
    const bool inUlps = exact == 0 ? identical(got, rounded) : distance <= function.ulps * ulpOf(rounded);
    if (absolute == 0 || (absolute < 1e-17L && inUlps)) worst = std::max(worst, error);
    if (!inUlps && !(absolute > 0 && distance <= absolute) && ++failures <= 2) {
      std::printf("%s(%a, %a) gives %a, not %a\n", function.name, xs[i], ys[i], got, rounded);
    }
  }
  std::printf("%-14s %5.2Lf ulps, bound %d\n", function.name, worst, function.ulps);
  CHECK(failures == 0);
}

template <class T>
int boundFor(int single, int dual) {
  return sizeof(T) == 4 ? single : dual;
}

template <class T>
int measureAll(int argc, char** argv) {
#define DESCRIBE(name, call, exact, low, high, single, dual, absolute)  \
  {#name,                                                               \
   [](long double x, [[maybe_unused]] long double y) { return exact; }, \
   low,                                                                 \
   high,                                                                \
   boundFor<T>(single, dual),                                           \
   reference::absolute},
  const Function functions[] = {FUNCTIONS(DESCRIBE)};
  int index = 0;
  for (const Function& function : functions) measure<T>(function, index++, argc > 1 ? std::stoi(argv[1]) : 6000);
  return finish();
}
