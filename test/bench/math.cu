// Kernels bound by the math library, in float and in double.
#include <cmath>

#include "harness.h"

using namespace bench;

// A damped oscillation and a slow drift, summed over `steps` times.
template <class Real>
__host__ __device__ Real response(Real rate, int steps) {
  Real sum = 0;
  for (int step = 1; step <= steps; ++step) {
    const Real time = rate * step;
    sum += exp(-time / 8) * sin(time) + log(1 + time) / sqrt(1 + time);
  }
  return sum;
}

__global__ void transcendental(const float* rates, float* responses, int steps, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) responses[i] = response(rates[i], steps);
}

BENCHMARK(transcendental, Kernel) {
  const int n = run.size(1 << 21, 1 << 15, 1001), steps = 32;
  const auto rates = randomValues(n, 1);
  const DeviceArray<float> dRates(rates), dResponses(n);
  run.time([&] { transcendental<<<blocksFor(n, 256), 256>>>(dRates.data(), dResponses.data(), steps, n); });
  const auto responses = dResponses.read();
  for (const int i : samples(n)) run.expect(responses[i], response<double>(rates[i], steps), 2e-5);
}

// The Black-Scholes price of a call.
__host__ __device__ double callPrice(double spot, double strike, double years, double rate, double volatility) {
  const double spread = volatility * sqrt(years);
  const double d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * years) / spread;
  const double d2 = d1 - spread;
  return 0.5 * (spot * erfc(-d1 * M_SQRT1_2) - strike * exp(-rate * years) * erfc(-d2 * M_SQRT1_2));
}

// The mean price over a range of volatilities.
__host__ __device__ double meanPrice(double spot, double years, int scenarios) {
  double sum = 0;
  for (int s = 0; s < scenarios; ++s) sum += callPrice(50 + 100 * spot, 100, 0.25 + years, 0.02, 0.1 + 0.02 * s);
  return sum / scenarios;
}

__global__ void optionPrices(const double* spots, const double* years, double* prices, int scenarios, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) prices[i] = meanPrice(spots[i], years[i], scenarios);
}

BENCHMARK(double_options, Kernel) {
  const int n = run.size(1 << 21, 1 << 15, 1001), scenarios = 16;
  const auto spots = randomValues<double>(n, 1), years = randomValues<double>(n, 2);
  const DeviceArray<double> dSpots(spots), dYears(years), dPrices(n);
  run.time(
      [&] { optionPrices<<<blocksFor(n, 128), 128>>>(dSpots.data(), dYears.data(), dPrices.data(), scenarios, n); });
  const auto prices = dPrices.read();
  for (const int i : samples(n)) run.expect(prices[i], meanPrice(spots[i], years[i], scenarios), 1e-12);
}
