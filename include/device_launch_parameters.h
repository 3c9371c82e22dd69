/* A thread's place in its launch. The translator replaces the loads from these variables. */
#ifndef __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#include "vector_types.h"

extern const __device__ uint3 threadIdx;
extern const __device__ uint3 blockIdx;
extern const __device__ dim3 blockDim;
extern const __device__ dim3 gridDim;

/* The driver defines the second macro once it has seen that the program has a definition of its own. */
#if defined(__CUDACC__) && !defined(__COCL_PROGRAM_DEFINES_WARP_SIZE)
constexpr int warpSize = 32;
#else
extern const int warpSize;
#endif

#endif
