// Kernels bound by memory bandwidth.
#include "harness.h"

using namespace bench;

__global__ void triad(float* a, const float* b, const float* c, float scale, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + scale * c[i];
}

BENCHMARK(triad, Kernel) {
  const int n = run.size(1 << 25, 1 << 23, 3001);
  const auto b = randomValues(n, 1), c = randomValues(n, 2);
  const DeviceArray<float> dA(n), dB(b), dC(c);
  run.time([&] { triad<<<blocksFor(n, 256), 256>>>(dA.data(), dB.data(), dC.data(), 3.0f, n); });
  const auto a = dA.read();
  for (const int i : samples(n)) run.expect(a[i], b[i] + 3.0 * c[i], 1e-6);
}

// The seven-point heat equation; the faces of the cube keep their values.
__global__ void stencil(const float* in, float* out, int n, float centre, float side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= n || y >= n || z >= n) return;
  const int i = (z * n + y) * n + x;
  if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1) {
    out[i] = in[i];
    return;
  }
  out[i] = centre * in[i] + side * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]);
}

BENCHMARK(stencil, Kernel) {
  const int n = run.size(320, 192, 13), cells = n * n * n;
  const auto in = randomValues(cells, 1);
  const DeviceArray<float> dIn(in), dOut(cells);
  const dim3 block(32, 4, 2), grid(blocksFor(n, 32), blocksFor(n, 4), blocksFor(n, 2));
  run.time([&] { stencil<<<grid, block>>>(dIn.data(), dOut.data(), n, 0.4f, 0.1f); });
  const auto out = dOut.read();
  for (const int i : samples(cells)) {
    bool face = false;
    for (const int step : {1, n, n * n}) face |= i / step % n == 0 || i / step % n == n - 1;
    double want = in[i];
    if (!face) {
      want *= 0.4;
      for (const int step : {1, n, n * n}) want += 0.1 * (in[i - step] + in[i + step]);
    }
    run.expect(out[i], want, 1e-6);
  }
}

constexpr int kTile = 32, kTileRows = 8;

__global__ void transpose(const float* in, float* out, int n) {
  __shared__ float tile[kTile][kTile + 1];
  int x = blockIdx.x * kTile + threadIdx.x, y = blockIdx.y * kTile + threadIdx.y;
  for (int j = 0; j < kTile; j += kTileRows) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
  __syncthreads();
  x = blockIdx.y * kTile + threadIdx.x;
  y = blockIdx.x * kTile + threadIdx.y;
  for (int j = 0; j < kTile; j += kTileRows) out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

BENCHMARK(transpose, Kernel) {
  const int n = run.size(5120, 2560, 64);
  const auto in = randomValues(n * n, 1);
  const DeviceArray<float> dIn(in), dOut(n * n);
  run.time([&] { transpose<<<dim3(n / kTile, n / kTile), dim3(kTile, kTileRows)>>>(dIn.data(), dOut.data(), n); });
  const auto out = dOut.read();
  for (const int i : samples(n * n)) run.expect(out[i], in[i % n * n + i / n]);
}
