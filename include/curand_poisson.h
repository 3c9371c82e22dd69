// Poisson numbers without a table. The methods and their ranges are cuRAND's, so that a state gives the same numbers.
#ifndef CURAND_POISSON_H_
#define CURAND_POISSON_H_

#include "curand_normal.h"

namespace __cocl {
namespace random {

constexpr double kLeastRejectedMean = 64, kGreatestRejectedMean = 4000, kLeastUninvertedMean = 1000;

// The normal approximation, for large means.
__COCL_RANDOM unsigned roundedNormal(double normal, double mean, double stddev) {
  return unsigned(stddev * normal + mean + 0.5);
}

template <class Quad>
__COCL_RANDOM uint4 roundedNormals(Quad normal, double mean, double stddev) {
  return make_uint4(roundedNormal(normal.x, mean, stddev), roundedNormal(normal.y, mean, stddev),
                    roundedNormal(normal.z, mean, stddev), roundedNormal(normal.w, mean, stddev));
}

// Counts the arrivals in a unit of time.
template <class State>
__COCL_RANDOM unsigned poissonByProduct(State* state, float mean) {
  unsigned arrivals = 0;
  for (float left = expf(mean); (left *= curand_uniform(state)) > 1;) ++arrivals;
  return arrivals;
}

// A squared logistic curve that follows the Poisson distribution function, and is easily inverted.
struct PoissonEnvelope {
  float mean, slope, bias;

  __COCL_RANDOM explicit PoissonEnvelope(float lambda)
      : mean(lambda),
        slope(1.4324803f * (1 / sqrtf(mean - 0.12400979f)) + 0.00025361075f),
        bias(0.21096735f * (1 / sqrtf(mean - 1.9738116f)) + 0.94201734f) {}

  __COCL_RANDOM float below(float count) const {
    const float root = 1 + expf(slope * (mean - count) - bias);
    return 1 / (root * root);
  }
  __COCL_RANDOM float quantile(float share) const { return mean - (bias + logf(1 / sqrtf(share) - 1)) * (1 / slope); }
};

// Stirling's series. It is rough only for counts far too improbable to be drawn.
__COCL_RANDOM double logFactorial(double count) {
  const double next = count + 1;
  return (next - 0.5) * log(next) - next + 0.918938533204673 + (1 - 1 / (30 * next * next)) / (12 * next);
}

template <class State>
__COCL_RANDOM unsigned poissonByRejection(State* state, float mean) {
  const PoissonEnvelope envelope(mean);
  const float logMean = logf(mean);
  for (;;) {
    const float count = floorf(envelope.quantile(curand_uniform(state)));
    const float bound = 1.3f * (envelope.below(count + 1) - envelope.below(count));
    const float probability = expf(count * logMean - mean - float(logFactorial(count)));
    if (curand_uniform(state) * bound < probability && bound >= 1e-20f) return unsigned(count);
  }
}

// Sums the probabilities until they reach `share`. They are scaled up, because exp(-mean) may underflow.
__COCL_RANDOM unsigned poissonByInversion(double share, double mean) {
  const double unscale = exp(-mean / 2);
  unsigned count = 0;
  for (double term = unscale, sum = term; sum * unscale < share;) {
    term *= mean / ++count;
    if (sum + term == sum) break;
    sum += term;
  }
  return count;
}

__COCL_RANDOM double belowOne(unsigned bits) { return (bits + 0.5) * CURAND_2POW32_INV_DOUBLE; }
__COCL_RANDOM double belowOne(unsigned long long bits) {
  return (double(bits >> 11) + 0.25) * CURAND_2POW53_INV_DOUBLE;
}

// For pseudorandom generators.
template <class State>
__COCL_RANDOM auto nextPoisson(State* state, double mean, int) -> decltype(void(state->boxmuller_flag), 0u) {
  if (mean > kGreatestRejectedMean) return roundedNormal(curand_normal_double(state), mean, sqrt(mean));
  return mean >= kLeastRejectedMean ? poissonByRejection(state, float(mean)) : poissonByProduct(state, float(mean));
}

// For generators that must give exactly one draw to each number.
template <class State>
__COCL_RANDOM unsigned nextPoisson(State* state, double mean, long) {
  const auto bits = curand(state);
  if (mean < kLeastUninvertedMean) return poissonByInversion(belowOne(bits), mean);
  return roundedNormal(_curand_normal_icdf_double(bits), mean, sqrt(mean));
}

}  // namespace random
}  // namespace __cocl

template <class State>
__COCL_RANDOM unsigned int curand_poisson(State* state, double lambda) {
  return __cocl::random::nextPoisson(state, lambda, 0);
}

__COCL_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10* state, double lambda) {
  if (lambda > __cocl::random::kGreatestRejectedMean)
    return __cocl::random::roundedNormals(curand_normal4_double(state), lambda, sqrt(lambda));
  uint4 counts = {};
  for (int i = 0; i < 4; ++i) counts = make_uint4(counts.y, counts.z, counts.w, curand_poisson(state, lambda));
  return counts;
}

#endif
