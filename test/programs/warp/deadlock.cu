// A shuffle whose mask names lanes that wait elsewhere is an error, not a hang or a wrong value.
// environment: COCL_PROFILE=portable
// also with: COCL_PROFILE=portable
#include "check.h"

__global__ void mismatched(int* out) {
  if (threadIdx.x < 16) out[threadIdx.x] = __shfl_xor_sync(~0u, threadIdx.x, 1);
  __syncthreads();
  out[32 + threadIdx.x] = 1;
}

int main() {
  mismatched<<<1, 32>>>(device_array<int>(64));
  CHECK(cudaGetLastError() == cudaSuccess);
  CHECK(cudaDeviceSynchronize() != cudaSuccess);
  return finish();
}
