// Draws from the states of curand_mtgp32.h. The threads of a block share a state, and must call together.
#ifndef CURAND_MTGP32_KERNEL_H
#define CURAND_MTGP32_KERNEL_H

#include "curand_mtgp32.h"
#include "curand_philox4x32_x.h"

#ifdef __CUDACC__
namespace __cocl {
namespace random {

__device__ __forceinline__ unsigned drawTogether(curandStateMtgp32* state, unsigned rank, unsigned threads) {
  // The last word keeps it apart from a Philox state with the same seed.
  uint4 counter = make_uint4(state->s[2], state->s[3], unsigned(state->pIdx), CURAND_RNG_PSEUDO_MTGP32);
  addToHalves(counter.x, counter.y, rank);
  const unsigned bits = curand_Philox4x32_10(counter, make_uint2(state->s[0], state->s[1])).x;
  __syncthreads();
  if (rank == 0) addToHalves(state->s[2], state->s[3], threads);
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
