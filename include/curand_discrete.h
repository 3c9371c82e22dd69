// Numbers from a distribution that curandCreatePoissonDistribution has tabulated.
#ifndef CURANDDISCRETE_H_
#define CURANDDISCRETE_H_

#include "curand_poisson.h"

// Its columns follow it in memory. It holds no pointer, so the same bytes serve the host and any device.
struct curandDiscreteDistribution_st {
  // For CURAND_M2, the uniform numbers of a column give its own value below `cut`, and the alias's from there on.
  // For CURAND_BINARY_SEARCH, `cut` is the distribution function. CURAND_DISCRETE_GAUSS has no columns.
  struct Column {
    double cut;
    unsigned int alias;
  };

  double mean, stddev;
  curandMethod_t method;
  unsigned int least;  // The value of column 0.
  unsigned int length;

  __COCL_RANDOM const Column* columns() const { return reinterpret_cast<const Column*>(this + 1); }

  template <class Word>
  __COCL_RANDOM unsigned int pick(Word bits) const {
    const double uniform = _curand_uniform_double(bits);
    const unsigned index = uniform < 1 ? unsigned(uniform * length) : length - 1;
    const Column& column = columns()[index];
    return least + (uniform < column.cut ? index : column.alias);
  }

  __COCL_RANDOM uint4 pick(uint4 bits) const {
    return make_uint4(pick(bits.x), pick(bits.y), pick(bits.z), pick(bits.w));
  }
};

template <class State>
__COCL_RANDOM unsigned int curand_discrete(State* state, curandDiscreteDistribution_t distribution) {
  if (distribution->method == CURAND_M2) return distribution->pick(curand(state));
  return __cocl::random::roundedNormal(curand_normal_double(state), distribution->mean, distribution->stddev);
}

__COCL_RANDOM uint4 curand_discrete4(curandStatePhilox4_32_10* state, curandDiscreteDistribution_t distribution) {
  if (distribution->method == CURAND_M2) return distribution->pick(curand4(state));
  return __cocl::random::roundedNormals(curand_normal4_double(state), distribution->mean, distribution->stddev);
}

#endif
