// Every device reports blocks of 1,024 threads and runs them, whatever its own limits or a kernel's are.
// layer: small-gpu
// layer: group=384+axis=32
// layer: kernel-group=128
// layer: silent-group=256
// layer: group=256+stated-group=1024
#include "check.h"

__device__ int threadInBlock() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

__global__ void sumOfBlock(int* totals) {
  __shared__ int ofWarp[32];
  const int thread = threadInBlock(), threads = blockDim.x * blockDim.y * blockDim.z;
  int sum = thread + blockIdx.x;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
  if (thread % 32 == 0) ofWarp[thread / 32] = sum;
  __syncthreads();
  if (thread != threads - 1) return;
  totals[blockIdx.x] = 0;
  for (int warp = 0; warp < threads / 32; ++warp) totals[blockIdx.x] += ofWarp[warp];
}

__global__ void noteIndices(uint3* indices) { indices[threadInBlock()] = threadIdx; }

void checkSum(dim3 block) {
  const int threads = block.x * block.y * block.z;
  int* totals = device_array<int>(2);
  sumOfBlock<<<2, block>>>(totals);
  CHECK(to_host(totals, 2) == (std::vector{threads * (threads - 1) / 2, threads * (threads + 1) / 2}));
}

void checkIndices(dim3 block) {
  const unsigned threads = block.x * block.y * block.z;
  uint3* indices = device_array<uint3>(threads);
  noteIndices<<<1, block>>>(indices);
  const std::vector<uint3> noted = to_host(indices, threads);
  for (unsigned thread = 0; thread < threads; ++thread) {
    const uint3 index = noted[thread];
    CHECK(index.x == thread % block.x && index.y == thread / block.x % block.y &&
          index.z == thread / block.x / block.y);
  }
}

int main() {
  cudaDeviceProp device;
  OK(cudaGetDeviceProperties(&device, 0));
  CHECK(device.sharedMemPerBlockOptin >= 99 << 10);
  CHECK(device.maxThreadsPerBlock == 1024 && device.maxThreadsPerMultiProcessor >= 1024);
  CHECK(device.maxThreadsDim[0] == 1024 && device.maxThreadsDim[1] == 1024 && device.maxThreadsDim[2] == 64);

  for (const dim3 block : {dim3(384), dim3(32, 32)}) checkSum(block);
  int grid = 0, suggested = 0;
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &suggested, noteIndices));
  for (const dim3 block : {dim3(suggested), dim3(1, 1000), dim3(2, 1, 64)}) checkIndices(block);
  return finish();
}
