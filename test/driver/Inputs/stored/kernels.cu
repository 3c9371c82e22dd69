// The source of the samples in this folder. They stand for what users have stored, so they are never made again, and
// this file does not change. It has a kernel for each way in which the runtime adapts code to a launch.
#include <cooperative_groups.h>

#include <cassert>
#include <cstdio>

__device__ int total = 1;
__constant__ int weights[2] = {3, 4};

extern "C" __global__ void scale(int* values, int factor) { values[threadIdx.x] *= factor * weights[1]; }

__global__ void sum(const int* values) {
  __shared__ int partial[2];
  const int rank = threadIdx.x + (threadIdx.y * blockDim.x);
  int value = values[rank];
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_down_sync(~0U, value, distance);
  if (rank % 32 == 0) partial[rank / 32] = value;
  __syncthreads();
  if (rank == 0) atomicAdd(&total, partial[0] + partial[1]);
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void recurse(int* out, int n) { *out = fibonacci(n); }

__global__ void acrossGrid(int* values) {
  __shared__ int kept;
  kept = values[1 - blockIdx.x];
  cooperative_groups::this_grid().sync();
  values[blockIdx.x] = kept;
}

__global__ void follow(int** slot) { **slot = 77; }
__global__ void check(int value) { assert(value == 0); }
__global__ void announce() { printf("ran after the failure\n"); }

void runStoredKernels() {
  int* values = nullptr;
  int** slot = nullptr;
  cudaMallocManaged(&values, 64 * sizeof(int));
  cudaMallocManaged(&slot, sizeof(int*));
  for (int i = 0; i < 64; ++i) values[i] = i;
  *slot = values + 3;
  scale<<<1, 64>>>(values, 2);
  sum<<<1, 64>>>(values);
  sum<<<1, dim3(16, 4)>>>(values);
  sum<<<1, dim3(1, 64)>>>(values);
  cudaDeviceSetLimit(cudaLimitStackSize, 4096);
  recurse<<<1, 1>>>(values + 2, 15);
  void* arguments[] = {static_cast<void*>(&values)};
  cudaLaunchCooperativeKernel(reinterpret_cast<void*>(acrossGrid), 2, 1, arguments);
  follow<<<1, 1>>>(slot);
  int copy = 0;
  const cudaError_t status = cudaMemcpyFromSymbol(&copy, total, sizeof copy);
  printf("%s %d %d %d %d %d\n", cudaGetErrorName(status), copy, values[0], values[1], values[2], values[3]);
  check<<<1, 1>>>(1);
  announce<<<1, 1>>>();
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
