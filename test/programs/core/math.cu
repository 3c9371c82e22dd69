// The math library stays within CUDA's documented error bounds; division, square root, fma and the
// rounding-mode intrinsics are exact; NaN, infinity and subnormals follow IEEE 754.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include <climits>
#include <limits>
#include "check.h"
constexpr int kN = 256;

// name, bound in ulps for float, bound in ulps for double
// clang-format off
#define FUNCTIONS(F)                                                                                             \
  F(sin, 2, 2) F(cos, 2, 2) F(tan, 4, 2) F(exp, 2, 1) F(exp2, 2, 1) F(expm1, 1, 1) F(log, 1, 1) F(log2, 1, 1)    \
  F(log1p, 1, 1) F(tanh, 2, 1) F(atan, 2, 2) F(erf, 2, 2) F(cbrt, 1, 1) F(asinh, 3, 3)
// clang-format on
constexpr int kFunctions = 14;
template <class T>
__global__ void library(const T* in, T* out) {
  const T x = in[threadIdx.x];
  out += threadIdx.x * kFunctions;
#define EVALUATE(f, single, dual) *out++ = f(x);
  FUNCTIONS(EVALUATE)
}
// Bounds are measured from the correctly rounded result.
template <class T>
bool within(T got, long double exact, int ulps) {
  const T rounded = T(exact), size = std::fabs(rounded);
  return std::fabs(got - rounded) <= ulps * (std::nextafter(size, std::numeric_limits<T>::infinity()) - size);
}
template <class T>
void check_library(const std::vector<T>& in) {
  T* out = device_array<T>(kN * kFunctions);
  library<<<1, kN>>>(to_device(in), out);
  const auto results = to_host(out, kN * kFunctions);
  const T* got = results.data();
#define COMPARE(f, single, dual) CHECK(within(*got++, f##l(x), sizeof(T) == 4 ? single : dual));
  for (long double x : in) {
    FUNCTIONS(COMPARE)
  }
}

struct Exact {
  float quotient, root, fused, unfused, down, up, fast_sin, fast_exp;
  int rn, rz, ru, rd;
};
__global__ void exact(const float* in, Exact* out) {
  const float x = in[threadIdx.x], y = in[kN - 1 - threadIdx.x], h = (int(threadIdx.x) - 128) * 0.25f;
  out[threadIdx.x] = {x / y,
                      sqrtf(x),
                      fmaf(x, y, -1.0f),
                      __fadd_rn(__fmul_rn(x, y), -1.0f),
                      __fmul_rd(x, y),
                      __fmul_ru(x, y),
                      __sinf(x * 0.125f),
                      __expf(-x),
                      __float2int_rn(h),
                      __float2int_rz(h),
                      __float2int_ru(h),
                      __float2int_rd(h)};
}
__global__ void special(const float* in, int* ok) {
  const float zero = in[0], inf = 1 / zero, nan = in[1], tiny = in[2];
  const bool facts[] = {isinf(inf),
                        isnan(inf - inf),
                        nan != nan,
                        !(nan < 1) && !(nan >= 1),
                        fmaxf(nan, 2) == 2,
                        fminf(3, nan) == 3,
                        1 / -zero == -inf,
                        logf(zero) == -inf,
                        expf(-inf) == 0,
                        isnan(sqrtf(zero - 1)),
                        powf(nan, zero) == 1,
                        __float_as_int(tiny * 0.5f) == 0x400000,
                        __float2int_rz(inf) == INT_MAX,
                        __saturatef(nan) == 0};
  for (bool fact : facts) *ok++ = fact;
}

int main() {
  std::vector<float> in(kN);
  std::vector<double> wide(kN);
  for (int i = 0; i < kN; ++i) in[i] = float(wide[i] = 0.003 + i * i * 0.00031);
  check_library(in);
  check_library(wide);
  Exact* out = device_array<Exact>(kN);
  exact<<<1, kN>>>(to_device(in), out);
  const auto got = to_host(out, kN);
  for (int i = 0; i < kN; ++i) {
    const Exact& e = got[i];
    const float x = in[i], y = in[kN - 1 - i], h = (i - 128) * 0.25f;
    const double product = double(x) * y;  // exact
    const volatile float nearest = float(product);
    CHECK(e.quotient == x / y && e.root == std::sqrt(x));
    CHECK(e.fused == std::fma(x, y, -1.0f) && e.unfused == nearest - 1.0f);
    CHECK(e.down == (nearest <= product ? nearest : std::nextafterf(nearest, 0)));
    CHECK(e.up == (nearest >= product ? nearest : std::nextafterf(nearest, INFINITY)));
    CHECK_NEAR(e.fast_sin, std::sin(x * 0.125), std::exp2(-21.41));
    CHECK(within(e.fast_exp, expl(-x), 2 + int(1.173 * x)));
    CHECK(e.rn == std::nearbyint(h) && e.rz == std::trunc(h) && e.ru == std::ceil(h) && e.rd == std::floor(h));
  }
  int* ok = device_array<int>(14);
  special<<<1, 1>>>(to_device(std::vector<float>{0, NAN, std::numeric_limits<float>::min()}), ok);
  for (int fact : to_host(ok, 14)) CHECK(fact == 1);
  return finish();
}
