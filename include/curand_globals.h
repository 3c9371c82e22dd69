// What the pieces of cuRAND's device interface share.
#ifndef CURAND_GLOBALS_H
#define CURAND_GLOBALS_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "curand.h"

#define CURAND_2POW32 (4294967296.f)
#define CURAND_2POW32_DOUBLE (4294967296.)
#define CURAND_2POW32_INV (1 / CURAND_2POW32)
#define CURAND_2POW32_INV_DOUBLE (1 / CURAND_2POW32_DOUBLE)
#define CURAND_2POW53_INV_DOUBLE (1 / 9007199254740992.)
#define CURAND_PI_DOUBLE (3.141592653589793)
#define CURAND_2PI_DOUBLE (2 * CURAND_PI_DOUBLE)
#define CURAND_2PI (6.2831855f)
#define CURAND_2POW32_INV_2PI (CURAND_2POW32_INV * CURAND_2PI)

#define __COCL_RANDOM __host__ __device__ __forceinline__

namespace __cocl {
namespace random {

// Normal numbers are made in pairs, and a state keeps the second. Its flag says which distribution that belongs to.
enum Spare { kNoSpare, kNormalSpare, kLogNormalSpare };

template <class State>
__COCL_RANDOM void dropSpares(State* state) {
  state->boxmuller_flag = state->boxmuller_flag_double = kNoSpare;
  state->boxmuller_extra = 0;
  // Not assigned, so that kernels of floats run on a device without double.
  __builtin_memset(&state->boxmuller_extra_double, 0, sizeof(double));
}

}  // namespace random
}  // namespace __cocl

#endif
