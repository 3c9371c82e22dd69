/* What only device code uses to launch kernels. The rest of its API is marked in cuda_runtime_api.h. */
#ifndef __CUDA_DEVICE_RUNTIME_API_H__
#define __CUDA_DEVICE_RUNTIME_API_H__

#include "cuda_runtime_api.h"
#include "driver_types.h"
#include "host_defines.h"
#include "vector_types.h"

#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)

#ifdef __CUDACC__
extern "C" {
__device__ void* cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block, unsigned sharedBytes,
                                        cudaStream_t stream);
}

/* A kernel starts only when the one before it in its stream has ended, so these have nothing to do. */
inline __device__ void cudaGridDependencySynchronize() {}
inline __device__ void cudaTriggerProgrammaticLaunchCompletion() {}

/* CUB waits for child kernels by this name. */
inline __host__ __device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance() { return cudaDeviceSynchronize(); }
#endif

#endif
