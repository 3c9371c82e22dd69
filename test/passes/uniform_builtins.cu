// A target's built-in whose result depends only on its arguments keeps a uniform condition uniform.
// RUN: %cocl --emit=opencl --profile=intel-bmg %s | FileCheck %s
#include <cuda_fp16.h>

__device__ void exchangeUpTo(half step, int* cells) {
  for (half sum = step; sum < __float2half(8); sum += step) {
    cells[threadIdx.x] += cells[threadIdx.x + 1024];
    __syncthreads();
    cells[(threadIdx.x ^ 1) + 1024] += 1;
    __syncthreads();
  }
}

// CHECK-LABEL: void k_uniform_half(
// CHECK-COUNT-2: barrier(
// CHECK-NOT: barrier(
extern "C" __global__ void uniform_half(int* cells, half step) { exchangeUpTo(step, cells); }

// Here the threads must also vote on whether any goes on.
// CHECK-LABEL: void k_divergent_half(
// CHECK-COUNT-3: barrier(
extern "C" __global__ void divergent_half(int* cells, const half* steps) { exchangeUpTo(steps[threadIdx.x], cells); }
