// Draws from the states of curand_mtgp32.h. The threads of a block share a state, and must call together.
#ifndef CURAND_MTGP32_KERNEL_H
#define CURAND_MTGP32_KERNEL_H

#include "curand_globals.h"
#include "curand_mtgp32.h"

namespace __cocl {
namespace random {

// Word i + MTGPDC_N comes from words i and i + 1, and from the middle one, i + pos.
__COCL_RANDOM unsigned mtgpNext(unsigned maskedFirst, unsigned second, unsigned middle, unsigned leftShift,
                                unsigned rightShift, const unsigned* table) {
  const unsigned mixed = maskedFirst ^ second, word = mixed ^ mixed << leftShift ^ middle >> rightShift;
  return word ^ table[word % TBL_SIZE];
}

__COCL_RANDOM unsigned mtgpTempered(unsigned word, unsigned beforeMiddle, const unsigned* table) {
  const unsigned folded = beforeMiddle ^ beforeMiddle >> 16;
  return word ^ table[(folded ^ folded >> 8) % TBL_SIZE];
}

}  // namespace random
}  // namespace __cocl

#ifdef __CUDACC__
namespace __cocl {
namespace random {

// Up to 256 threads read only words that were there before the call.
__device__ __forceinline__ unsigned drawTogether(curandStateMtgp32* state, unsigned rank, unsigned threads) {
  const mtgp32_kernel_params_t* k = state->k;
  const unsigned set = unsigned(state->pIdx), first = unsigned(state->offset) + rank, middle = first + k->pos_tbl[set];
  unsigned* ring = state->s;
  const unsigned word = mtgpNext(ring[first & MTGP32_STATE_MASK] & k->mask[0], ring[(first + 1) & MTGP32_STATE_MASK],
                                 ring[middle & MTGP32_STATE_MASK], k->sh1_tbl[set], k->sh2_tbl[set], k->param_tbl[set]);
  const unsigned bits = mtgpTempered(word, ring[(middle - 1) & MTGP32_STATE_MASK], k->temper_tbl[set]);
  ring[(first + MTGPDC_N) & MTGP32_STATE_MASK] = word;
  __syncthreads();
  if (rank == 0) state->offset = int((first + threads) & MTGP32_STATE_MASK);
  __syncthreads();
  return bits;
}

__device__ __forceinline__ float fromOneToTwo(unsigned bits) { return __uint_as_float(bits >> 9 | 0x3F800000u); }

}  // namespace random
}  // namespace __cocl

__device__ __forceinline__ unsigned int curand(curandStateMtgp32* state) {
  const unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  return __cocl::random::drawTogether(state, rank, blockDim.x * blockDim.y * blockDim.z);
}

__device__ __forceinline__ unsigned int curand_mtgp32_specific(curandStateMtgp32* state, unsigned char index,
                                                               unsigned char count) {
  // 256 callers do not fit the type.
  return __cocl::random::drawTogether(state, index, count == 0 ? 256 : count);
}

__device__ __forceinline__ float curand_mtgp32_single(curandStateMtgp32* state) {
  return __cocl::random::fromOneToTwo(curand(state));
}

__device__ __forceinline__ float curand_mtgp32_single_specific(curandStateMtgp32* state, unsigned char index,
                                                               unsigned char count) {
  return __cocl::random::fromOneToTwo(curand_mtgp32_specific(state, index, count));
}
#endif

#endif
