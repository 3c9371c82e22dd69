// MRG32k3a, from L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number
// generators" (1999): the difference of two recurrences of order three.
#ifndef CURAND_MRG32K3A_MATRICES_H_
#define CURAND_MRG32K3A_MATRICES_H_

#include "cocl/random/jumps.h"
#include "curand_globals.h"

#define MRG32K3A_MOD1 4294967087.
#define MRG32K3A_MOD2 4294944443.
#define MRG32K3A_NORM (2.3283065498378288e-10)
#define MRG32K3A_BITS_NORM 1.000000048662

typedef struct curandStateMRG32k3a {
  unsigned int s1[3];
  unsigned int s2[3];
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateMRG32k3a_t;

namespace __cocl {
namespace random {

// x[n + 3] = kNewest x[n + 2] + kMiddle x[n + 1] - kOldest x[n], modulo kModulus. Polynomials are kept modulo its
// characteristic polynomial, lowest term first.
template <int kIndex, unsigned kModulus, unsigned kNewest, unsigned kMiddle, unsigned kOldest>
struct Recurrence {
  typedef unsigned long long Wide;

  // The modulus is just below 2^32, so folding the high half into the low one replaces a division.
  static __COCL_RANDOM Wide fold(Wide value) { return (value >> 32) * (0u - kModulus) + unsigned(value); }
  static __COCL_RANDOM Wide product(unsigned left, unsigned right) { return fold(Wide(left) * right); }

  // For values below 2^54.
  static __COCL_RANDOM unsigned reduce(Wide value) {
    value = fold(fold(value));
    return unsigned(value >= kModulus ? value - kModulus : value);
  }

  static __COCL_RANDOM unsigned step(unsigned (&terms)[3]) {
    const unsigned next =
        reduce(Wide(kNewest) * terms[2] + Wide(kMiddle) * terms[1] + Wide(kOldest) * (kModulus - terms[0]));
    terms[0] = terms[1];
    terms[1] = terms[2];
    return terms[2] = next;
  }

  static __COCL_RANDOM void jump(unsigned (&terms)[3], const unsigned (&polynomial)[3]) {
    Wide sum[3] = {};
    for (int power = 0; power < 3; ++power, step(terms))
      for (int i = 0; i < 3; ++i) sum[i] += product(polynomial[power], terms[i]);
    for (int i = 0; i < 3; ++i) terms[i] = reduce(sum[i]);
  }

  static __COCL_RANDOM void square(unsigned (&polynomial)[3]) {
    Wide sum[5] = {};
    for (int i = 0; i < 3; ++i)
      for (int j = 0; j < 3; ++j) sum[i + j] += product(polynomial[i], polynomial[j]);
    for (int power = 4; power >= 3; --power) {
      const unsigned excess = reduce(sum[power]);
      sum[power - 1] += product(kNewest, excess);
      sum[power - 2] += product(kMiddle, excess);
      sum[power - 3] += product(kOldest, kModulus - excess);
    }
    for (int i = 0; i < 3; ++i) polynomial[i] = reduce(sum[i]);
  }

  static __COCL_RANDOM void skip(unsigned (&terms)[3], Stride stride, Wide count) {
    const unsigned* const unit = mrgJump(stride, kIndex);
    unsigned polynomial[3] = {unit[0], unit[1], unit[2]};
    while (count != 0) {
      if (count % 2 != 0) jump(terms, polynomial);
      if ((count /= 2) != 0) square(polynomial);
    }
  }

  static __COCL_RANDOM void seed(unsigned (&terms)[3], unsigned outer, unsigned inner) {
    terms[0] = terms[2] = reduce(product(12345, outer));
    terms[1] = reduce(product(12345, inner));
  }
};

constexpr unsigned kFirstModulus = 4294967087u;
typedef Recurrence<0, kFirstModulus, 0, 1403580, 810728> FirstRecurrence;
typedef Recurrence<1, 4294944443u, 527612, 0, 1370589> SecondRecurrence;

__COCL_RANDOM void skipMrg(curandStateMRG32k3a* state, Stride stride, unsigned long long count) {
  FirstRecurrence::skip(state->s1, stride, count);
  SecondRecurrence::skip(state->s2, stride, count);
}

}  // namespace random
}  // namespace __cocl

__COCL_RANDOM void skipahead(unsigned long long count, curandStateMRG32k3a* state) {
  __cocl::random::skipMrg(state, __cocl::random::kStep, count);
}

__COCL_RANDOM void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a* state) {
  __cocl::random::skipMrg(state, __cocl::random::kSubsequence, count);
}

__COCL_RANDOM void skipahead_sequence(unsigned long long count, curandStateMRG32k3a* state) {
  __cocl::random::skipMrg(state, __cocl::random::kSequence, count);
}

__COCL_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                               curandStateMRG32k3a* state) {
  // Seed 0 gives L'Ecuyer's starting values.
  const unsigned low = seed == 0 ? 1 : unsigned(seed) ^ 0x55555555u;
  const unsigned high = seed == 0 ? 1 : unsigned(seed >> 32) ^ 0xAAAAAAAAu;
  curandStateMRG32k3a fresh = {};
  __cocl::random::FirstRecurrence::seed(fresh.s1, low, high);
  __cocl::random::SecondRecurrence::seed(fresh.s2, high, low);
  skipahead_subsequence(subsequence, &fresh);
  skipahead(offset, &fresh);
  *state = fresh;
}

// A whole number from 1 to the first modulus.
__COCL_RANDOM double curand_MRG32k3a(curandStateMRG32k3a* state) {
  const unsigned first = __cocl::random::FirstRecurrence::step(state->s1);
  const unsigned second = __cocl::random::SecondRecurrence::step(state->s2);
  return first - second + (first > second ? 0 : __cocl::random::kFirstModulus);
}

__COCL_RANDOM unsigned int curand(curandStateMRG32k3a* state) {
  return unsigned(curand_MRG32k3a(state) * MRG32K3A_BITS_NORM);
}

#endif
