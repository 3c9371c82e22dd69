// Numbers whose logarithm is normal, with the given mean and standard deviation.
#ifndef CURAND_LOGNORMAL_H_
#define CURAND_LOGNORMAL_H_

#include "curand_normal.h"

namespace __cocl {
namespace random {

__COCL_RANDOM float exponential(float power) { return expf(power); }
__COCL_RANDOM double exponential(double power) { return exp(power); }

template <class Real>
struct LogNormal {
  static constexpr Spare kSpare = kLogNormalSpare;
  Real mean, stddev;

  __COCL_RANDOM Real operator()(Real normal) const { return exponential(mean + stddev * normal); }

  template <class Pair>
  __COCL_RANDOM Pair ofTwo(Pair normal) const {
    return {(*this)(normal.x), (*this)(normal.y)};
  }

  template <class Quad>
  __COCL_RANDOM Quad ofFour(Quad normal) const {
    return {(*this)(normal.x), (*this)(normal.y), (*this)(normal.z), (*this)(normal.w)};
  }
};

}  // namespace random
}  // namespace __cocl

template <class State>
__COCL_RANDOM float curand_log_normal(State* state, float mean, float stddev) {
  return __cocl::random::nextNormal(state, __cocl::random::LogNormal<float>{mean, stddev}, 0);
}

template <class State>
__COCL_RANDOM double curand_log_normal_double(State* state, double mean, double stddev) {
  return __cocl::random::nextNormalDouble(state, __cocl::random::LogNormal<double>{mean, stddev}, 0);
}

template <class State>
__COCL_RANDOM float2 curand_log_normal2(State* state, float mean, float stddev) {
  return __cocl::random::LogNormal<float>{mean, stddev}.ofTwo(curand_normal2(state));
}

template <class State>
__COCL_RANDOM double2 curand_log_normal2_double(State* state, double mean, double stddev) {
  return __cocl::random::LogNormal<double>{mean, stddev}.ofTwo(curand_normal2_double(state));
}

__COCL_RANDOM float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean, float stddev) {
  return __cocl::random::LogNormal<float>{mean, stddev}.ofFour(curand_normal4(state));
}

__COCL_RANDOM double4 curand_log_normal4_double(curandStatePhilox4_32_10* state, double mean, double stddev) {
  return __cocl::random::LogNormal<double>{mean, stddev}.ofFour(curand_normal4_double(state));
}

#endif
