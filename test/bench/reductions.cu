// Many values into few, through shared memory and through atomics.
#include "block_sums.h"
#include "harness.h"

using namespace bench;

__global__ void treeReduction(const float* values, float* sums, int n) {
  extern __shared__ float partial[];
  const unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
  float sum = i < n ? values[i] : 0;
  if (i + blockDim.x < n) sum += values[i + blockDim.x];
  partial[t] = sum;
  __syncthreads();
  for (unsigned step = blockDim.x / 2; step > 0; step >>= 1) {
    if (t < step) partial[t] += partial[t + step];
    __syncthreads();
  }
  if (t == 0) sums[blockIdx.x] = partial[0];
}

BENCHMARK(tree_reduction, Kernel) {
  timeBlockSums(run, [](int blocks, const float* values, float* sums, int n) {
    treeReduction<<<blocks, kSumThreads, kSumThreads * sizeof(float)>>>(values, sums, n);
  });
}

__global__ void histogram(const float* positions, const float* weights, float* bins, int binCount, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&bins[static_cast<int>(positions[i] * binCount)], weights[i]);
  }
}

BENCHMARK(histogram, Kernel) {
  const int n = run.size(1 << 23, 1 << 20, 3001), binCount = run.size(4096, 64), blocks = run.size(2048, 4);
  const auto positions = randomValues(n, 1), weights = randomValues(n, 2);
  const DeviceArray<float> dPositions(positions), dWeights(weights), dBins(binCount);
  const auto launch = [&] {
    histogram<<<blocks, 256>>>(dPositions.data(), dWeights.data(), dBins.data(), binCount, n);
  };
  run.time(launch);
  require(cudaMemset(dBins.data(), 0, dBins.bytes()));
  launch();
  std::vector<double> want(binCount);
  for (int i = 0; i < n; ++i) want[static_cast<int>(positions[i] * static_cast<float>(binCount))] += weights[i];
  const auto bins = dBins.read();
  for (int bin = 0; bin < binCount; ++bin) run.expect(bins[bin], want[bin], 1e-5);
}
