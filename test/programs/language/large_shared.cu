// Static and dynamic shared memory beyond a device's local memory, in a grid of three dimensions.
// oclgrind:
#include "check.h"

constexpr int kThreads = 32;
constexpr int kWords = 25000;
constexpr int kStride = kWords / kThreads;

__global__ void exchange(unsigned* out) {
  extern __shared__ unsigned words[];
  __shared__ unsigned total;
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  if (threadIdx.x == 0) total = 1000 * gridDim.z;
  __syncthreads();
  words[threadIdx.x * kStride] = 100 * block + threadIdx.x;
  atomicAdd(&total, 1);
  __syncthreads();
  out[block * kThreads + threadIdx.x] = __shfl_xor_sync(~0u, words[(kThreads - 1 - threadIdx.x) * kStride], 1) + total;
}

int main() {
  const dim3 grid(2, 3, 4);
  const int threads = 24 * kThreads;
  unsigned* out = device_array<unsigned>(threads);
  OK(cudaFuncSetAttribute(exchange, cudaFuncAttributeMaxDynamicSharedMemorySize, kWords * sizeof(unsigned)));
  exchange<<<grid, kThreads, kWords * sizeof(unsigned)>>>(out);
  const auto got = to_host(out, threads);
  for (unsigned i = 0; i < threads; ++i)
    CHECK(got[i] == 100 * (i / kThreads) + (kThreads - 1 - (i % kThreads ^ 1)) + 4000 + kThreads);
  return finish();
}
