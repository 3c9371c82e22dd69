// Sets up the states of curand_mtgp32.h on the device.
#ifndef CURAND_MTGP32_HOST_H
#define CURAND_MTGP32_HOST_H

#include <stdio.h>
#include <stdlib.h>

#include "curand.h"
#include "curand_mtgp32dc_p_11213.h"

// Philox needs no constants.
inline curandStatus_t curandMakeMTGP32Constants(const mtgp32_params_fast_t*, mtgp32_kernel_params_t* constants) {
  return constants ? CURAND_STATUS_SUCCESS : CURAND_STATUS_INITIALIZATION_FAILED;
}

inline curandStatus_t curandMakeMTGP32KernelState(curandStateMtgp32* states, const mtgp32_params_fast_t*,
                                                  mtgp32_kernel_params_t* constants, int count,
                                                  unsigned long long seed) {
  static const int told = fputs("cocl: curandStateMtgp32 draws from Philox, so its numbers are not NVIDIA's\n", stderr);
  (void)told;
  curandStateMtgp32* const fresh = static_cast<curandStateMtgp32*>(calloc(size_t(count), sizeof *fresh));
  if (!fresh) return CURAND_STATUS_ALLOCATION_FAILED;
  for (int i = 0; i < count; ++i) {
    fresh[i].s[0] = unsigned(seed);
    fresh[i].s[1] = unsigned(seed >> 32);
    fresh[i].pIdx = i;
    fresh[i].k = constants;
  }
  const cudaError_t error = cudaMemcpy(states, fresh, size_t(count) * sizeof *fresh, cudaMemcpyHostToDevice);
  free(fresh);
  return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_INITIALIZATION_FAILED;
}

#endif
