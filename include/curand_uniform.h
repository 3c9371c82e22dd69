// Uniform numbers in (0, 1], from any generator.
#ifndef CURAND_UNIFORM_H_
#define CURAND_UNIFORM_H_

#include "cocl/random/sobol.h"
#include "cocl/random/xorwow.h"
#include "curand_mrg32k3a.h"
#include "curand_philox4x32_x.h"

__COCL_RANDOM float _curand_uniform(unsigned int bits) {
  return float(bits) * CURAND_2POW32_INV + CURAND_2POW32_INV / 2;
}
__COCL_RANDOM float _curand_uniform(unsigned long long bits) { return _curand_uniform(unsigned(bits >> 32)); }

__COCL_RANDOM float4 _curand_uniform4(uint4 bits) {
  return make_float4(_curand_uniform(bits.x), _curand_uniform(bits.y), _curand_uniform(bits.z),
                     _curand_uniform(bits.w));
}

__COCL_RANDOM double _curand_uniform_double(unsigned int bits) { return (bits + 1.0) * CURAND_2POW32_INV_DOUBLE; }
__COCL_RANDOM double _curand_uniform_double(unsigned long long bits) {
  return (double(bits >> 11) + 0.5) * CURAND_2POW53_INV_DOUBLE;
}

// With all 53 bits.
__COCL_RANDOM double _curand_uniform_double_hq(unsigned int low, unsigned int high) {
  return _curand_uniform_double(static_cast<unsigned long long>(high) << 32 ^ static_cast<unsigned long long>(low)
                                                                                  << 11);
}

template <class State>
__COCL_RANDOM float curand_uniform(State* state) {
  return _curand_uniform(curand(state));
}

template <class State>
__COCL_RANDOM double curand_uniform_double(State* state) {
  return _curand_uniform_double(curand(state));
}

__COCL_RANDOM double curand_uniform_double(curandStateXORWOW* state) {
  const unsigned low = curand(state);
  return _curand_uniform_double_hq(low, curand(state));
}

__COCL_RANDOM double curand_uniform_double(curandStateMRG32k3a* state) {
  return curand_MRG32k3a(state) * MRG32K3A_NORM;
}
__COCL_RANDOM float curand_uniform(curandStateMRG32k3a* state) { return float(curand_uniform_double(state)); }

__COCL_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10* state) { return _curand_uniform4(curand4(state)); }

__COCL_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  const uint4 bits = curand4(state);
  return make_double2(_curand_uniform_double_hq(bits.x, bits.y), _curand_uniform_double_hq(bits.z, bits.w));
}

__COCL_RANDOM double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
  const double2 first = curand_uniform2_double(state), second = curand_uniform2_double(state);
  return make_double4(first.x, first.y, second.x, second.y);
}

#endif
