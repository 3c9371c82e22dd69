// Half, bfloat16 and the 8-bit floats round once, for every bit pattern, on the host and on the device.
// also with: COCL_PROFILE=portable
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <algorithm>

#include "on_device.h"

using Real = long double;

struct Format {
  int digits, leastExponent;
  Real greatest;

  Real round(Real x, Real (*toWhole)(Real) = rintl) const {
    if (x == 0 || !std::isfinite(x)) return x;
    const Real ulp = ldexpl(1, std::max(ilogbl(x), leastExponent) - digits + 1), rounded = toWhole(x / ulp) * ulp;
    if (fabsl(rounded) <= greatest) return rounded;
    return copysignl(toWhole(copysignl(0.75L, x)) == 0 ? greatest : INFINITY, x);
  }

  Real decode(unsigned magnitude, bool negative) const {
    const int biased = magnitude >> (digits - 1);
    const unsigned fraction = magnitude % (1 << (digits - 1));
    Real size = ldexpl(fraction + (biased ? 1 << (digits - 1) : 0), std::max(biased, 1) + leastExponent - digits);
    if (size > greatest) size = fraction == 0 ? INFINITY : NAN;
    return negative ? -size : size;
  }
};
const Format kHalf = {11, -14, 65504}, kBrain = {8, -126, 0x1.FEp127L}, kE4m3 = {4, -6, 448}, kE5m2 = {3, -14, 57344};

struct Operands {
  unsigned short a, b, c;
  float x;
  long long integer;
};

struct Results {
  float widened, narrowed[4], fromDouble, fromInteger[2], arithmetic[7], pairs[4];
  int toInt, relations;
  unsigned short toUshort;
};

// For what nvcc lacks on the host.
#ifdef __CUDA_ARCH__
#define ON_DEVICE(call) call
#else
#define ON_DEVICE(call) 0
#endif

#define COMPUTE(Name, word, T)                                                                            \
  struct Name {                                                                                           \
    __host__ __device__ Results operator()(Operands in) const {                                           \
      const T a = __ushort_as_##word(in.a), b = __ushort_as_##word(in.b), c = __ushort_as_##word(in.c);   \
      const T##2 product = __hmul2({a, b}, {b, c}), narrowed = __floats2##word##2_rn(in.x, -in.x);        \
      return {a,                                                                                          \
              {T(in.x), __float2##word##_rz(in.x), __float2##word##_ru(in.x), __float2##word##_rd(in.x)}, \
              T(in.x * (1 + 0x1p-40)),                                                                    \
              {T(in.integer), ON_DEVICE(__ll2##word##_rd(in.integer))},                                   \
              {a + b, a - b, a * b, a / b, __hmax(a, b), __hadd_sat(a, b), ON_DEVICE(__hfma(a, b, c))},   \
              {product.x, __high2float(product), __low2float(narrowed), narrowed.y},                      \
              ON_DEVICE(__##word##2int_rn(a)),                                                            \
              (a < b) + 2 * (a == b) + 4 * (a != b) + 8 * __hgeu(a, b),                                   \
              __##word##2ushort_rz(a)};                                                                   \
    }                                                                                                     \
  };

COMPUTE(ComputeHalf, half, __half)
COMPUTE(ComputeBrain, bfloat16, __nv_bfloat16)

// a * b + c, or where long double cannot hold that, the odd one of its neighbours, which is on the same side of every
// tie.
Real fusedExactly(Real a, Real b, Real c) {
  const Real sum = a * b + c, error = fabsl(a * b) > fabsl(c) ? a * b - sum + c : c - sum + a * b;
  unsigned char lastDigits;
  memcpy(&lastDigits, &sum, 1);
  return std::isfinite(sum) && error != 0 && lastDigits % 2 == 0 ? nextafterl(sum, error * INFINITY) : sum;
}

void check(const Format& format, Operands in, const Results& got, bool fromDevice) {
  const auto decode = [&](unsigned bits) { return format.decode(bits & 0x7FFF, bits >> 15); };
  const auto rounds = [&](float result, Real exact) { return identical<float>(result, format.round(exact)); };
  const Real a = decode(in.a), b = decode(in.b), c = decode(in.c);
  CHECK(identical<float>(got.widened, a));
  int mode = 0;
  for (auto toWhole : {rintl, truncl, ceill, floorl})
    CHECK(identical<float>(got.narrowed[mode++], format.round(in.x, toWhole)));
  CHECK(rounds(got.fromDouble, in.x * (1 + 0x1p-40)));
  CHECK(rounds(got.fromInteger[0], in.integer));
  CHECK(rounds(got.arithmetic[0], a + b) && rounds(got.arithmetic[1], a - b));
  CHECK(rounds(got.arithmetic[2], a * b) && rounds(got.arithmetic[3], a / b));
  CHECK(rounds(got.arithmetic[4], a == 0 && b == 0 ? a + b : fmaxl(a, b)));
  CHECK(got.arithmetic[5] == format.round(fminl(fmaxl(a + b, 0), 1)));
  CHECK(rounds(got.pairs[0], a * b) && rounds(got.pairs[1], b * c) && rounds(got.pairs[2], in.x) &&
        rounds(got.pairs[3], -in.x));
  CHECK(got.toUshort == (std::isnan(a) ? 0 : std::clamp<Real>(truncl(a), 0, 65535)));
  CHECK(got.relations == (a < b) + 2 * (a == b) + 4 * (a != b) + 8 * !(a < b));
  if (!fromDevice) return;
  CHECK(rounds(got.arithmetic[6], fusedExactly(a, b, c)));
  CHECK(got.fromInteger[1] == format.round(in.integer, floorl));
  CHECK(got.toInt == (std::isnan(a) ? 0 : std::clamp<Real>(rintl(a), INT32_MIN, INT32_MAX)));
}

template <class Compute>
void checkEveryValue(const Format& format) {
  std::vector<Operands> inputs;
  for (unsigned a = 0; a < 65536; ++a) {
    const auto other = [&] { return (unsigned short)(randomBits() % 2 ? randomBits() : a ^ (randomBits() & 0x8403)); };
    // A tie between neighbours or a float beside it, or else any float.
    const float tie = (format.decode(a & 0x7FFF, a >> 15) + format.decode((a & 0x7FFF) + 1, a >> 15)) / 2;
    const float x = fromBits<float>(randomBits() % 4 ? bitsOf(tie) + randomBits() % 3 - 1 : randomBits());
    inputs.push_back({(unsigned short)a, other(), other(), x, (long long)randomBits() >> a % 64});
  }
  const auto results = onDevice<Results>(inputs, Compute{});
  for (size_t i = 0; i < inputs.size(); ++i) {
    check(format, inputs[i], results[i], true);
    check(format, inputs[i], Compute{}(inputs[i]), false);
  }
}

struct ThroughFp8 {
  __host__ __device__ float4 operator()(float x) const {
    const auto unsaturated = [&](__nv_fp8_interpretation_t kind) {
      return __half2float(__nv_cvt_fp8_to_halfraw(__nv_cvt_float_to_fp8(x, __NV_NOSAT, kind), kind));
    };
    return {float(__nv_fp8_e4m3(x)), float4(__nv_fp8x4_e5m2(float4{0, 0, x, 0})).z, unsaturated(__NV_E4M3),
            unsaturated(__NV_E5M2)};
  }
};

void checkFp8() {
  std::vector<float> inputs(65536);
  for (unsigned bits = 0; bits < inputs.size(); ++bits) inputs[bits] = fromBits<float>(bits << 16 | bits % 2);
  const auto results = onDevice<float4>(inputs, ThroughFp8{});
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Real narrow = kE4m3.round(inputs[i]), wide = kE5m2.round(inputs[i]);
    for (float4 got : {results[i], ThroughFp8{}(inputs[i])}) {
      CHECK(identical<float>(got.x, std::clamp<Real>(narrow, -448, 448)));
      CHECK(identical<float>(got.y, std::clamp<Real>(wide, -57344, 57344)));
      CHECK(identical<float>(got.z, std::isinf(narrow) ? NAN : narrow) && identical<float>(got.w, wide));
    }
  }
  CHECK(float(__nv_fp8_e8m0(5.0F)) == 8 && __nv_cvt_float_to_e8m0(5, __NV_NOSAT, cudaRoundZero) == 129);
  CHECK(int(__nv_fp8_e4m3(-19)) == -20);
}

struct Totals {
  half singles[2];
  half2 pair;
  nv_bfloat16 brain;
  nv_bfloat162 brains;
};

__device__ void count(Totals* totals) {
  atomicAdd(&totals->singles[threadIdx.x % 2], half(1));
  atomicAdd(&totals->pair, __shfl_xor_sync(~0U, __floats2half2_rn(threadIdx.x % 2, 2), 1));
  atomicAdd(&totals->brain, hsqrt(nv_bfloat16(4)));
  atomicAdd(&totals->brains, __floats2bfloat162_rn(1, -1));
}

__global__ void countInBothSpaces(Totals* totals) {
  __shared__ Totals shared;
  if (threadIdx.x == 0) shared = totals[1];
  __syncthreads();
  count(totals);
  count(&shared);
  __syncthreads();
  if (threadIdx.x == 0) totals[1] = shared;
}

void checkAtomics() {
  Totals* totals = device_array<Totals>(2);
  OK(cudaMemset(totals, 0, 2 * sizeof(Totals)));
  countInBothSpaces<<<1, 64>>>(totals);
  for (const Totals& got : to_host(totals, 2)) {
    CHECK(float(got.singles[0]) == 32 && float(got.singles[1]) == 32 && got.pair == __floats2half2_rn(32, 128));
    CHECK(float(got.brain) == 128 && got.brains == __floats2bfloat162_rn(64, -64));
  }
}

int main() {
  checkEveryValue<ComputeHalf>(kHalf);
  checkEveryValue<ComputeBrain>(kBrain);
  checkFp8();
  checkAtomics();
  return finish();
}
