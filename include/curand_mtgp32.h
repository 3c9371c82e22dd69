// The types of MTGP32's interface. Philox stands behind it, so its numbers are not NVIDIA's; see docs/curand.md.
#ifndef CURAND_MTGP32_H
#define CURAND_MTGP32_H

#define CURAND_NUM_MTGP32_PARAMS 200
#define MTGP32_STATE_SIZE 1024

// These have no members, so a program that reads parameters, or brings its own, does not compile.
typedef struct mtgp32_params_fast {
} mtgp32_params_fast_t;
typedef struct mtgp32_kernel_params {
} mtgp32_kernel_params_t;

typedef struct curandStateMtgp32 {
  unsigned int s[MTGP32_STATE_SIZE];  // Philox's key, and then the position, each low word first.
  int offset;
  int pIdx;  // The subsequence.
  mtgp32_kernel_params_t* k;
} curandStateMtgp32_t;

#endif
