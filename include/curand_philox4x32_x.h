// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
#ifndef CURAND_PHILOX4X32_X__H_
#define CURAND_PHILOX4X32_X__H_

#include "curand_globals.h"

#define PHILOX_W32_0 (0x9E3779B9)
#define PHILOX_W32_1 (0xBB67AE85)
#define PHILOX_M4x32_0 (0xD2511F53)
#define PHILOX_M4x32_1 (0xCD9E8D57)

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr;     // The position in x and y, the subsequence in z and w.
  uint4 output;  // The block of ctr.
  uint2 key;
  unsigned int STATE;  // How many words of the block are used up.
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStatePhilox4_32_10_t;

__COCL_RANDOM uint4 curand_Philox4x32_10(uint4 block, uint2 key) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int round = 0; round < 10; ++round, key.x += PHILOX_W32_0, key.y += PHILOX_W32_1) {
    const unsigned long long first = 1ull * PHILOX_M4x32_0 * block.x, second = 1ull * PHILOX_M4x32_1 * block.z;
    block = make_uint4(unsigned(second >> 32) ^ block.y ^ key.x, unsigned(second),
                       unsigned(first >> 32) ^ block.w ^ key.y, unsigned(first));
  }
  return block;
}

namespace __cocl {
namespace random {

// Returns the carry.
__COCL_RANDOM bool addToHalves(unsigned& low, unsigned& high, unsigned long long addend) {
  const unsigned long long sum = (static_cast<unsigned long long>(high) << 32 | low) + addend;
  low = unsigned(sum);
  high = unsigned(sum >> 32);
  return sum < addend;
}

__COCL_RANDOM void skipBlocks(curandStatePhilox4_32_10* state, unsigned long long blocks,
                              unsigned long long subsequences = 0) {
  const bool carry = addToHalves(state->ctr.x, state->ctr.y, blocks);
  addToHalves(state->ctr.z, state->ctr.w, subsequences + carry);
  state->output = curand_Philox4x32_10(state->ctr, state->key);
}

__COCL_RANDOM unsigned wordOf(uint4 block, unsigned index) {
  const unsigned even = index & 2 ? block.z : block.x, odd = index & 2 ? block.w : block.y;
  return index & 1 ? odd : even;
}

// As two calls of curand, in half the code.
__COCL_RANDOM uint2 nextTwoWords(curandStatePhilox4_32_10* state) {
  const uint4 block = state->output;
  const unsigned used = state->STATE;
  state->STATE = (used + 2) % 4;
  if (used >= 2) skipBlocks(state, 1);
  return make_uint2(wordOf(block, used), used == 3 ? state->output.x : wordOf(block, used + 1));
}

}  // namespace random
}  // namespace __cocl

__COCL_RANDOM void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
  const unsigned words = state->STATE + unsigned(count % 4);
  state->STATE = words % 4;
  __cocl::random::skipBlocks(state, count / 4 + words / 4);
}

__COCL_RANDOM void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10* state) {
  __cocl::random::skipBlocks(state, 0, count);
}

__COCL_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                               curandStatePhilox4_32_10* state) {
  state->ctr = make_uint4(0, 0, 0, 0);
  state->key = make_uint2(unsigned(seed), unsigned(seed >> 32));
  state->STATE = unsigned(offset % 4);
  __cocl::random::skipBlocks(state, offset / 4, subsequence);
  __cocl::random::dropSpares(state);
}

__COCL_RANDOM unsigned int curand(curandStatePhilox4_32_10* state) {
  const uint4 block = state->output;
  const unsigned used = state->STATE;
  state->STATE = (used + 1) % 4;
  if (used == 3) __cocl::random::skipBlocks(state, 1);
  return __cocl::random::wordOf(block, used);
}

__COCL_RANDOM uint4 curand4(curandStatePhilox4_32_10* state) {
  const uint4 block = state->output;
  __cocl::random::skipBlocks(state, 1);
  const uint4 next = state->output;
  switch (state->STATE) {
    case 1: return make_uint4(block.y, block.z, block.w, next.x);
    case 2: return make_uint4(block.z, block.w, next.x, next.y);
    case 3: return make_uint4(block.w, next.x, next.y, next.z);
    default: return block;
  }
}

#endif
