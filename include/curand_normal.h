// Standard normal numbers. Pseudorandom generators make them in pairs, by Box and Muller's transform. That would spoil
// the evenness of a quasirandom sequence, so those invert the distribution function.
#ifndef CURAND_NORMAL_H_
#define CURAND_NORMAL_H_

#include "curand_uniform.h"

namespace __cocl {
namespace random {

__COCL_RANDOM float2 boxMuller(float uniform, float radians) {
  const float radius = sqrtf(-2 * logf(uniform));
#ifdef __CUDA_ARCH__
  return make_float2(radius * __sinf(radians), radius * __cosf(radians));
#else
  return make_float2(radius * sinf(radians), radius * cosf(radians));
#endif
}

__COCL_RANDOM double2 boxMuller(double uniform, double turns) {
  const double radius = sqrt(-2 * log(uniform));
#ifdef __CUDA_ARCH__
  double sine, cosine;
  sincospi(2 * turns, &sine, &cosine);
  return make_double2(radius * sine, radius * cosine);
#else
  return make_double2(radius * sin(CURAND_2PI_DOUBLE * turns), radius * cos(CURAND_2PI_DOUBLE * turns));
#endif
}

// Only a CUDA source has erfcinv. Elsewhere, a use of these fails to link.
#ifdef __CUDACC__
__COCL_RANDOM float normalAbove(float tail) { return 1.4142135f * erfcinvf(2 * tail); }
__COCL_RANDOM double normalAbove(double tail) { return 1.4142135623730951 * erfcinv(2 * tail); }
#else
float normalAbove(float tail);
double normalAbove(double tail);
#endif

// Works from the nearer end, so that both tails are equally fine.
template <class Real, class Word>
__COCL_RANDOM Real normalQuantile(Word rank, Word last, Real spacing) {
  const bool upper = rank > last / 2 + 1;
  const Real size = normalAbove((Real(upper ? last - rank : rank) + Real(0.5f)) * spacing);
  return upper ? size : -size;
}

}  // namespace random
}  // namespace __cocl

__COCL_RANDOM float _curand_normal_icdf(unsigned int bits) {
  return __cocl::random::normalQuantile(bits, ~0u, CURAND_2POW32_INV);
}
__COCL_RANDOM float _curand_normal_icdf(unsigned long long bits) { return _curand_normal_icdf(unsigned(bits >> 32)); }
__COCL_RANDOM double _curand_normal_icdf_double(unsigned int bits) {
  return __cocl::random::normalQuantile(bits, ~0u, CURAND_2POW32_INV_DOUBLE);
}
__COCL_RANDOM double _curand_normal_icdf_double(unsigned long long bits) {
  return __cocl::random::normalQuantile(bits >> 11, ~0ull >> 11, CURAND_2POW53_INV_DOUBLE);
}

__COCL_RANDOM float2 _curand_box_muller(unsigned int radius, unsigned int angle) {
  return __cocl::random::boxMuller(_curand_uniform(radius),
                                   float(angle) * CURAND_2POW32_INV_2PI + CURAND_2POW32_INV_2PI / 2);
}

__COCL_RANDOM double2 _curand_box_muller_double(unsigned int radiusLow, unsigned int radiusHigh, unsigned int angleLow,
                                                unsigned int angleHigh) {
  return __cocl::random::boxMuller(_curand_uniform_double_hq(radiusLow, radiusHigh),
                                   _curand_uniform_double_hq(angleLow, angleHigh));
}

__COCL_RANDOM float2 curand_normal2(curandStateXORWOW* state) {
  const unsigned radius = curand(state);
  return _curand_box_muller(radius, curand(state));
}

__COCL_RANDOM float2 curand_normal2(curandStatePhilox4_32_10* state) {
  const uint2 bits = __cocl::random::nextTwoWords(state);
  return _curand_box_muller(bits.x, bits.y);
}

__COCL_RANDOM float2 curand_normal2(curandStateMRG32k3a* state) {
  const float radius = curand_uniform(state);
  return __cocl::random::boxMuller(radius, curand_uniform(state) * CURAND_2PI);
}

template <class State>
__COCL_RANDOM auto curand_normal2_double(State* state) -> decltype(void(state->boxmuller_flag), double2()) {
  const double radius = curand_uniform_double(state);
  return __cocl::random::boxMuller(radius, curand_uniform_double(state));
}

__COCL_RANDOM double2 curand_normal2_double(curandStatePhilox4_32_10* state) {
  const double2 uniform = curand_uniform2_double(state);
  return __cocl::random::boxMuller(uniform.x, uniform.y);
}

__COCL_RANDOM float4 curand_normal4(curandStatePhilox4_32_10* state) {
  const uint4 bits = curand4(state);
  const float2 first = _curand_box_muller(bits.x, bits.y), second = _curand_box_muller(bits.z, bits.w);
  return make_float4(first.x, first.y, second.x, second.y);
}

__COCL_RANDOM double4 curand_normal4_double(curandStatePhilox4_32_10* state) {
  const double2 first = curand_normal2_double(state), second = curand_normal2_double(state);
  return make_double4(first.x, first.y, second.x, second.y);
}

namespace __cocl {
namespace random {

struct Unshaped {
  static constexpr Spare kSpare = kNormalSpare;
  template <class Real>
  __COCL_RANDOM Real operator()(Real normal) const {
    return normal;
  }
};

// One normal number, passed through `shape`. A state that has room for a spare picks the first of each two overloads.
#define __COCL_SINGLE_NORMAL(name, Real, suffix)                                                        \
  template <class State, class Shape>                                                                   \
  __COCL_RANDOM auto name(State* state, Shape shape, int) -> decltype(state->boxmuller_extra##suffix) { \
    if (state->boxmuller_flag##suffix == Shape::kSpare) {                                               \
      state->boxmuller_flag##suffix = kNoSpare;                                                         \
      return state->boxmuller_extra##suffix;                                                            \
    }                                                                                                   \
    const Real##2 pair = curand_normal2##suffix(state);                                                 \
    state->boxmuller_flag##suffix = Shape::kSpare;                                                      \
    state->boxmuller_extra##suffix = shape(pair.y);                                                     \
    return shape(pair.x);                                                                               \
  }                                                                                                     \
  template <class State, class Shape>                                                                   \
  __COCL_RANDOM Real name(State* state, Shape shape, long) {                                            \
    return shape(_curand_normal_icdf##suffix(curand(state)));                                           \
  }
__COCL_SINGLE_NORMAL(nextNormal, float, )
__COCL_SINGLE_NORMAL(nextNormalDouble, double, _double)
#undef __COCL_SINGLE_NORMAL

}  // namespace random
}  // namespace __cocl

template <class State>
__COCL_RANDOM float curand_normal(State* state) {
  return __cocl::random::nextNormal(state, __cocl::random::Unshaped(), 0);
}

template <class State>
__COCL_RANDOM double curand_normal_double(State* state) {
  return __cocl::random::nextNormalDouble(state, __cocl::random::Unshaped(), 0);
}

#endif
