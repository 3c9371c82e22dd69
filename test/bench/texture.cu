// An image is enlarged through a texture with linear filtering.
#include <algorithm>
#include <cmath>

#include "harness.h"

using namespace bench;

__global__ void enlarge(cudaTextureObject_t image, float* out, int side, float scale) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < side && y < side) out[y * side + x] = tex2D<float>(image, (x + 0.5f) * scale, (y + 0.5f) * scale);
}

BENCHMARK(texture_resize, Kernel) {
  const int side = run.size(4096, 50), from = side / 2;
  const auto pixels = randomValues(from * from, 1);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  cudaArray_t& array = resource.res.array.array;
  require(cudaMallocArray(&array, &format, from, from));
  const size_t pitch = from * sizeof(float);
  require(cudaMemcpy2DToArray(array, 0, 0, pixels.data(), pitch, pitch, from, cudaMemcpyHostToDevice));
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t image = 0;
  require(cudaCreateTextureObject(&image, &resource, &sampling, nullptr));

  const DeviceArray<float> dOut(side * side);
  run.time(
      [&] { enlarge<<<dim3(blocksFor(side, 32), blocksFor(side, 8)), dim3(32, 8)>>>(image, dOut.data(), side, 0.5f); });
  const auto out = dOut.read();
  // Each pixel lies a quarter of the way from the nearest one to a neighbour.
  const auto neighbour = [&](int at) { return std::clamp(at / 2 + (at % 2 == 0 ? -1 : 1), 0, from - 1); };
  for (const int i : samples(side * side)) {
    const int x = i % side, y = i / side;
    const auto inRow = [&](int row) {
      return 0.75 * pixels[row * from + x / 2] + 0.25 * pixels[row * from + neighbour(x)];
    };
    run.expect(out[i], 0.75 * inRow(y / 2) + 0.25 * inRow(neighbour(y)), 1e-5);
  }
  require(cudaDestroyTextureObject(image));
  require(cudaFreeArray(array));
}
