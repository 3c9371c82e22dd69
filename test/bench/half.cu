// Packed half arithmetic: a polynomial by Horner's rule, long enough to be bound by the arithmetic.
#include <cuda_fp16.h>

#include "harness.h"

using namespace bench;

__global__ void polynomial(const half2* x, const half2* coefficients, half2* y, int degree, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const half2 argument = __hmul2(x[i], __float2half2_rn(0.5f));
  half2 sum = coefficients[0];
  for (int k = 1; k <= degree; ++k) sum = __hfma2(sum, argument, coefficients[k]);
  y[i] = sum;
}

static std::vector<half2> randomPairs(int count, uint32_t seed) {
  return generate<half2>(count, [seed](size_t i) { return __floats2half2_rn(uniform(i, seed), uniform(i, seed + 1)); });
}

BENCHMARK(half2_polynomial, Kernel) {
  const int n = run.size(1 << 21, 1 << 13, 1001), degree = run.size(512, 12);
  const auto x = randomPairs(n, 1), coefficients = randomPairs(degree + 1, 3);
  const DeviceArray<half2> dX(x), dCoefficients(coefficients), dY(n);
  run.time([&] { polynomial<<<blocksFor(n, 256), 256>>>(dX.data(), dCoefficients.data(), dY.data(), degree, n); });
  const auto y = dY.read();
  for (const int i : samples(n, 1024)) {
    double low = 0, high = 0;
    for (const half2& coefficient : coefficients) {
      low = low * 0.5 * __low2float(x[i]) + __low2float(coefficient);
      high = high * 0.5 * __high2float(x[i]) + __high2float(coefficient);
    }
    run.expect(__low2float(y[i]), low, 2e-3);
    run.expect(__high2float(y[i]), high, 2e-3);
  }
}
