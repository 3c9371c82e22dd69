#include "saxpy.h"

__global__ void saxpyKernel(int count, float a, const float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) y[i] += a * x[i];
}

cudaError_t saxpy(int count, float a, const float* x, float* y) {
  constexpr int kBlock = 128;
  saxpyKernel<<<(count + kBlock - 1) / kBlock, kBlock>>>(count, a, x, y);
  return cudaGetLastError();
}
