// The floats of 6 and 4 bits against a search of their few values, on the host and on the device.
#include <cuda_fp4.h>

#include <cmath>

#include "check.h"

constexpr int kInputs = 2200;

__host__ __device__ float input(int i) { return i == 0 ? NAN : i == 1 ? -INFINITY : float(i - kInputs / 2) / 32; }

float valueOf(int code, int exponentBits, int fractionBits) {
  const int exponent = code >> fractionBits;
  const int digits = code % (1 << fractionBits) + (exponent > 0 ? 1 << fractionBits : 0);
  return std::ldexp(float(digits), std::max(exponent, 1) - ((1 << (exponentBits - 1)) - 1) - fractionBits);
}

// Ties go to the even code.
float nearest(float x, int exponentBits, int fractionBits) {
  const auto value = [&](int code) { return valueOf(code, exponentBits, fractionBits); };
  int code = (1 << (exponentBits + fractionBits)) - 1;
  if (std::isnan(x)) return value(code);
  const auto middle = [&] { return (value(code) + value(code - 1)) / 2; };
  while (code > 0 && (std::fabs(x) < middle() || (std::fabs(x) == middle() && code % 2 == 1))) --code;
  return std::copysign(value(code), x);
}

__host__ __device__ float4 rounded(float x) {
  const auto truncated = __nv_cvt_float2_to_fp4x2(make_float2(1, x), __NV_E2M1, cudaRoundZero);
  return {float(__nv_fp6_e2m3(x)), float2(__nv_fp6x2_e3m2(make_float2(0, x))).y,
          float4(__nv_fp4x4_e2m1(make_float4(1, 2, 3, x))).w,
          __high2float(__nv_cvt_fp4x2_to_halfraw2(truncated, __NV_E2M1))};
}

__global__ void roundAll(float4* out) { out[blockIdx.x] = rounded(input(blockIdx.x)); }

int main() {
  float4* out = device_array<float4>(kInputs);
  roundAll<<<kInputs, 1>>>(out);
  const auto fromDevice = to_host(out, kInputs);
  for (int i = 0; i < kInputs; ++i) {
    const float x = input(i);
    for (const float4 got : {rounded(x), fromDevice[i]}) {
      CHECK(got.x == nearest(x, 2, 3) && got.y == nearest(x, 3, 2) && got.z == nearest(x, 2, 1));
      if (x == 2.96875F || x == -5.5F) CHECK(got.w == (x > 0 ? 2 : -4));
    }
  }
  return finish();
}
