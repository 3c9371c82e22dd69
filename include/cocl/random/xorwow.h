// XORWOW, from Marsaglia, "Xorshift RNGs" (2003): 160 bits of xorshift, added to a counter.
#pragma once

#include "../../curand_globals.h"
#include "jumps.h"

typedef struct curandStateXORWOW {
  unsigned int d, v[5];
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateXORWOW_t, curandState_t, curandState;

namespace __cocl {
namespace random {

constexpr unsigned kXorwowIncrement = 362437;

__COCL_RANDOM unsigned xorshift(unsigned oldest, unsigned newest) {
  oldest ^= oldest >> 2;
  return oldest ^ (oldest << 1) ^ newest ^ (newest << 4);
}

// Replaces the words by the sum of those of their next 160 values that have a term in the polynomial.
__COCL_RANDOM void jumpXorshift(unsigned (&words)[5], const unsigned* polynomial) {
  unsigned ring[5], terms[5], sum[5] = {};
  for (int i = 0; i < 5; ++i) ring[i] = words[i], terms[i] = polynomial[i];
  // Five steps bring the ring back to its place, so every index is a constant once they are unrolled.
  for (int turn = 0; turn < 32; ++turn) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (int step = 0; step < 5; ++step) {
      const unsigned mask = 0u - (terms[step] >> turn & 1);
      for (int i = 0; i < 5; ++i) sum[i] ^= ring[(step + i) % 5] & mask;
      ring[step] = xorshift(ring[step], ring[(step + 4) % 5]);
    }
  }
  for (int i = 0; i < 5; ++i) words[i] = sum[i];
}

__COCL_RANDOM void skipXorshift(unsigned (&words)[5], Stride stride, unsigned long long count) {
  for (int place = 0; count != 0; ++place, count /= 16)
    if (count % 16 != 0) jumpXorshift(words, xorwowJump(stride, place, int(count % 16)));
}

}  // namespace random
}  // namespace __cocl

__COCL_RANDOM void skipahead(unsigned long long count, curandStateXORWOW* state) {
  __cocl::random::skipXorshift(state->v, __cocl::random::kStep, count);
  state->d += __cocl::random::kXorwowIncrement * unsigned(count);
}

// The counter's period divides the length of a subsequence.
__COCL_RANDOM void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) {
  __cocl::random::skipXorshift(state->v, __cocl::random::kSubsequence, count);
}

__COCL_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                               curandStateXORWOW* state) {
  const unsigned low = (unsigned(seed) ^ 0xAAD26B49u) * 1099087573u;
  const unsigned high = (unsigned(seed >> 32) ^ 0xF7DCEFDDu) * 2591861531u;
  // Marsaglia's starting values, with the seed mixed in as cuRAND does.
  unsigned words[5] = {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low};
  __cocl::random::skipXorshift(words, __cocl::random::kSubsequence, subsequence);
  __cocl::random::skipXorshift(words, __cocl::random::kStep, offset);
  for (int i = 0; i < 5; ++i) state->v[i] = words[i];
  state->d = 6615241 + low + high + __cocl::random::kXorwowIncrement * unsigned(offset);
  __cocl::random::dropSpares(state);
}

__COCL_RANDOM unsigned int curand(curandStateXORWOW* state) {
  const unsigned next = __cocl::random::xorshift(state->v[0], state->v[4]);
  state->v[0] = state->v[1];
  state->v[1] = state->v[2];
  state->v[2] = state->v[3];
  state->v[3] = state->v[4];
  state->v[4] = next;
  return next + (state->d += __cocl::random::kXorwowIncrement);
}
