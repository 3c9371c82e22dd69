// A convolution whose weights are in constant memory, and whose radius is an argument.
#include <algorithm>

#include "harness.h"

using namespace bench;

constexpr int kMostWeights = 15 * 15;

__constant__ float weights[kMostWeights];

__global__ void convolution(const float* image, float* blurred, int width, int height, int radius) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const int row = min(max(y + dy, 0), height - 1), column = min(max(x + dx, 0), width - 1);
      sum += weights[(dy + radius) * (2 * radius + 1) + dx + radius] * image[row * width + column];
    }
  }
  blurred[y * width + x] = sum;
}

BENCHMARK(constant_convolution, Kernel) {
  const int width = run.size(4096, 50), height = run.size(2048, 37), radius = 3, side = 2 * radius + 1;
  const auto image = randomValues(width * height, 1), mask = randomValues(side * side, 2);
  require(cudaMemcpyToSymbol(weights, mask.data(), mask.size() * sizeof(float)));
  const DeviceArray<float> dImage(image), dBlurred(width * height);
  const dim3 block(32, 8), grid(blocksFor(width, 32), blocksFor(height, 8));
  run.time([&] { convolution<<<grid, block>>>(dImage.data(), dBlurred.data(), width, height, radius); });
  const auto blurred = dBlurred.read();
  for (const int i : samples(width * height)) {
    double want = 0;
    for (int k = 0; k < side * side; ++k) {
      const int row = std::clamp(i / width + k / side - radius, 0, height - 1);
      want += mask[k] * image[row * width + std::clamp(i % width + k % side - radius, 0, width - 1)];
    }
    run.expect(blurred[i], want, 1e-5);
  }
}
