// Tabulates Poisson distributions, in the form that curand_discrete.h reads.
#pragma once

#include <vector>

#include "runtime/libraries/rand/backend.h"

namespace cocl::rand {

constexpr double kGreatestPoissonMean = 400000;

// As cuRAND chooses for pseudorandom numbers.
inline curandMethod_t poissonMethod(double mean) { return mean < 2000 ? CURAND_M2 : CURAND_DISCRETE_GAUSS; }

std::vector<std::byte> tabulatePoisson(double mean, curandMethod_t method);

// Keeps the latest table.
class PoissonTableCache {
 public:
  const curandDiscreteDistribution_st* get(Backend& backend, double mean, curandMethod_t method);

 private:
  double mean_ = 0;
  curandMethod_t method_ = CURAND_CHOOSE_BEST;
  Memory table_ = noMemory();
};

}  // namespace cocl::rand
