// Kernels that stage tiles in shared memory, and are bound by arithmetic.
#include <cmath>

#include "square_product.h"

using namespace bench;

template <int kTile>
__global__ void sgemm(const float* a, const float* b, float* c, int n) {
  __shared__ float tileA[kTile][kTile];
  __shared__ float tileB[kTile][kTile];
  const int tx = threadIdx.x, ty = threadIdx.y;
  const int row = blockIdx.y * kTile + ty, column = blockIdx.x * kTile + tx;
  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    tileA[ty][tx] = a[row * n + start + tx];
    tileB[ty][tx] = b[(start + ty) * n + column];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTile; ++k) sum += tileA[ty][k] * tileB[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

BENCHMARK(sgemm, Kernel) {
  timeSquareProduct(run, run.size(2048, 512, 64), [](const float* a, const float* b, float* c, int n) {
    sgemm<32><<<dim3(n / 32, n / 32), dim3(32, 32)>>>(a, b, c, n);
  });
}

constexpr float kSoftening = 0.01f;

__device__ float3 attract(float4 body, float4 other, float3 sum) {
  const float dx = other.x - body.x, dy = other.y - body.y, dz = other.z - body.z;
  const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + kSoftening);
  const float strength = other.w * inverse * inverse * inverse;
  return make_float3(sum.x + dx * strength, sum.y + dy * strength, sum.z + dz * strength);
}

__global__ void nbody(const float4* bodies, float4* accelerations, int n) {
  extern __shared__ float4 tile[];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 body = bodies[i];
  float3 sum = make_float3(0, 0, 0);
  for (int start = 0; start < n; start += blockDim.x) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < blockDim.x; ++j) sum = attract(body, tile[j], sum);
    __syncthreads();
  }
  accelerations[i] = make_float4(sum.x, sum.y, sum.z, 0);
}

BENCHMARK(nbody, Kernel) {
  const int n = run.size(65536, 4096, 512);
  const auto bodies = generate<float4>(n, [n](size_t i) {
    return make_float4(uniform(i, 1), uniform(i, 2), uniform(i, 3), uniform(i, 4) / static_cast<float>(n));
  });
  const DeviceArray<float4> dBodies(bodies), dAccelerations(n);
  run.time([&] { nbody<<<n / 256, 256, 256 * sizeof(float4)>>>(dBodies.data(), dAccelerations.data(), n); });
  const auto got = dAccelerations.read();
  for (const int i : samples(n, run.size(64, n))) {
    double x = 0, y = 0, z = 0;
    for (const float4& other : bodies) {
      const double dx = other.x - bodies[i].x, dy = other.y - bodies[i].y, dz = other.z - bodies[i].z;
      const double square = dx * dx + dy * dy + dz * dz + kSoftening;
      const double strength = other.w / (square * std::sqrt(square));
      x += dx * strength, y += dy * strength, z += dz * strength;
    }
    run.expect(got[i].x, x, 1e-4);
    run.expect(got[i].y, y, 1e-4);
    run.expect(got[i].z, z, 1e-4);
  }
}
