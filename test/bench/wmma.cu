// A GEMM on tensor cores. Four warps stage 64 x 32 tiles in shared memory, and each computes 32 x 32 results.
#include <cuda_fp16.h>
#include <mma.h>

#include "harness.h"

using namespace bench;
using namespace nvcuda;

constexpr int kBlockTile = 64, kDepth = 32, kPitch = kDepth + 8;

// `a` is row-major and `b` column-major.
__global__ void wmmaGemm(const half* a, const half* b, float* c, int n) {
  __shared__ __align__(32) half tileA[kBlockTile][kPitch];
  __shared__ __align__(32) half tileB[kBlockTile][kPitch];
  const int warp = threadIdx.x / warpSize, warpRow = warp / 2 * 32, warpColumn = warp % 2 * 32;
  const int row = blockIdx.y * kBlockTile, column = blockIdx.x * kBlockTile;

  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[2][2];
  for (auto& line : sums) {
    for (auto& sum : line) wmma::fill_fragment(sum, 0.0f);
  }
  for (int start = 0; start < n; start += kDepth) {
    for (int chunk = threadIdx.x; chunk < kBlockTile * kDepth / 8; chunk += blockDim.x) {
      const int line = chunk / (kDepth / 8), k = chunk % (kDepth / 8) * 8;
      *reinterpret_cast<int4*>(&tileA[line][k]) = *reinterpret_cast<const int4*>(&a[(row + line) * n + start + k]);
      *reinterpret_cast<int4*>(&tileB[line][k]) = *reinterpret_cast<const int4*>(&b[(column + line) * n + start + k]);
    }
    __syncthreads();
    for (int k = 0; k < kDepth; k += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left[2];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right[2];
      for (int i = 0; i < 2; ++i) {
        wmma::load_matrix_sync(left[i], &tileA[warpRow + i * 16][k], kPitch);
        wmma::load_matrix_sync(right[i], &tileB[warpColumn + i * 16][k], kPitch);
      }
      for (int i = 0; i < 2; ++i) {
        for (int j = 0; j < 2; ++j) wmma::mma_sync(sums[i][j], left[i], right[j], sums[i][j]);
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < 2; ++i) {
    for (int j = 0; j < 2; ++j) {
      float* corner = &c[(row + warpRow + i * 16) * n + column + warpColumn + j * 16];
      wmma::store_matrix_sync(corner, sums[i][j], n, wmma::mem_row_major);
    }
  }
}

BENCHMARK(wmma_gemm, Kernel) {
  const int n = run.size(3072, 256, 64);
  // Small multiples of 1/8 keep every product and sum exact.
  const auto valueAt = [](size_t i, uint32_t seed) { return static_cast<float>(hash(i, seed) % 17) / 8 - 1; };
  const DeviceArray<half> dA(generate<half>(n * n, [&](size_t i) { return __float2half(valueAt(i, 1)); }));
  const DeviceArray<half> dB(generate<half>(n * n, [&](size_t i) { return __float2half(valueAt(i, 2)); }));
  const DeviceArray<float> dC(n * n);
  run.time([&] { wmmaGemm<<<dim3(n / kBlockTile, n / kBlockTile), 128>>>(dA.data(), dB.data(), dC.data(), n); });
  const auto c = dC.read();
  for (const int i : samples(n * n, run.size(512, n * n))) {
    double want = 0;
    for (int k = 0; k < n; ++k) want += valueAt(i / n * n + k, 1) * valueAt(i % n * n + k, 2);
    run.expect(c[i], want);
  }
}
