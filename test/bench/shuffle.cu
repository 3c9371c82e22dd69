// A reduction through warp shuffles.
#include "block_sums.h"
#include "harness.h"

using namespace bench;

__device__ float warpSum(float value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2) value += __shfl_down_sync(0xFFFFFFFF, value, offset);
  return value;
}

__global__ void shuffleReduction(const float* values, float* sums, int n) {
  __shared__ float warpSums[32];
  const int i = blockIdx.x * blockDim.x * 2 + threadIdx.x;
  const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  float sum = i < n ? values[i] : 0;
  if (i + blockDim.x < n) sum += values[i + blockDim.x];
  sum = warpSum(sum);
  if (lane == 0) warpSums[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    sum = warpSum(lane < blockDim.x / warpSize ? warpSums[lane] : 0);
    if (lane == 0) sums[blockIdx.x] = sum;
  }
}

BENCHMARK(shuffle_reduction, Kernel) {
  timeBlockSums(run, [](int blocks, const float* values, float* sums, int n) {
    shuffleReduction<<<blocks, kSumThreads>>>(values, sums, n);
  });
}
