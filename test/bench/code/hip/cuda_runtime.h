// The names of CUDA's that the benchmark's kernels use, for HIP.
#pragma once

#include <hip/hip_runtime.h>

#define cudaError_t hipError_t
#define cudaSuccess hipSuccess
#define cudaMalloc hipMalloc
#define cudaFree hipFree
#define cudaMemset hipMemset
#define cudaMemcpy hipMemcpy
#define cudaMemcpyHostToDevice hipMemcpyHostToDevice
#define cudaMemcpyDeviceToHost hipMemcpyDeviceToHost
#define cudaMemcpyToSymbol hipMemcpyToSymbol

// HIP's own form, which takes no mask, is its cheapest.
#define __shfl_down_sync(mask, value, offset) __shfl_down(value, offset)
