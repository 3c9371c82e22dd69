// Sets up the states of curand_mtgp32.h on the device.
#ifndef CURAND_MTGP32_HOST_H
#define CURAND_MTGP32_HOST_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "curand.h"
#include "curand_mtgp32dc_p_11213.h"

// The seeding of MTGP's authors. It mixes in a part of the parameters, so that equal seeds give unequal states.
inline void mtgp32_init_state(unsigned int words[], const mtgp32_params_fast_t* set, unsigned int seed) {
  const unsigned hidden = set->tbl[4] ^ set->tbl[8] << 16, folded = hidden + (hidden >> 16);
  const unsigned filling = ((folded + (folded >> 8)) & 0xFFu) * 0x01010101u;
  words[0] = seed;
  for (unsigned i = 1; i <= unsigned(set->mexp) / 32; ++i)
    words[i] = (i == 1 ? hidden : filling) ^ (1812433253u * (words[i - 1] ^ words[i - 1] >> 30) + i);
}

namespace __cocl {
namespace random {

inline unsigned mtgpSeed(unsigned long long seed, int set) { return unsigned(seed ^ seed >> 32) + unsigned(set) + 1; }

inline curandStatus_t copyAndFree(void* device, void* host, size_t bytes) {
  const cudaError_t error = cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  free(host);
  return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_INITIALIZATION_FAILED;
}

}  // namespace random
}  // namespace __cocl

inline curandStatus_t curandMakeMTGP32Constants(const mtgp32_params_fast_t sets[], mtgp32_kernel_params_t* constants) {
  mtgp32_kernel_params_t* const fresh = static_cast<mtgp32_kernel_params_t*>(malloc(sizeof *fresh));
  if (!fresh) return CURAND_STATUS_ALLOCATION_FAILED;
  for (int i = 0; i < CURAND_NUM_MTGP32_PARAMS; ++i) {
    fresh->pos_tbl[i] = unsigned(sets[i].pos);
    fresh->sh1_tbl[i] = unsigned(sets[i].sh1);
    fresh->sh2_tbl[i] = unsigned(sets[i].sh2);
    memcpy(fresh->param_tbl[i], sets[i].tbl, sizeof sets[i].tbl);
    memcpy(fresh->temper_tbl[i], sets[i].tmp_tbl, sizeof sets[i].tmp_tbl);
    memcpy(fresh->single_temper_tbl[i], sets[i].flt_tmp_tbl, sizeof sets[i].flt_tmp_tbl);
  }
  fresh->mask[0] = sets[0].mask;
  return __cocl::random::copyAndFree(constants, fresh, sizeof *fresh);
}

inline curandStatus_t curandMakeMTGP32KernelState(curandStateMtgp32* states, const mtgp32_params_fast_t sets[],
                                                  mtgp32_kernel_params_t* constants, int count,
                                                  unsigned long long seed) {
  if (count < 0 || count > CURAND_NUM_MTGP32_PARAMS) return CURAND_STATUS_OUT_OF_RANGE;
  curandStateMtgp32* const fresh = static_cast<curandStateMtgp32*>(calloc(size_t(count), sizeof *fresh));
  if (!fresh) return CURAND_STATUS_ALLOCATION_FAILED;
  for (int i = 0; i < count; ++i) {
    mtgp32_init_state(fresh[i].s, &sets[i], __cocl::random::mtgpSeed(seed, i));
    fresh[i].pIdx = i;
    fresh[i].k = constants;
  }
  return __cocl::random::copyAndFree(states, fresh, size_t(count) * sizeof *fresh);
}

#endif
