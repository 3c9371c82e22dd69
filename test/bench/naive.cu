// First attempts, as most kernels are: sizes come as arguments, and nothing is marked `restrict`.
#include "square_product.h"

using namespace bench;

__global__ void naiveGemm(const float* a, const float* b, float* c, int n) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= n || column >= n) return;
  c[row * n + column] = 0;
  for (int k = 0; k < n; ++k) c[row * n + column] += a[row * n + k] * b[k * n + column];
}

BENCHMARK(naive_gemm, Kernel) {
  timeSquareProduct(run, run.size(1024, 256, 50), [](const float* a, const float* b, float* c, int n) {
    naiveGemm<<<dim3(blocksFor(n, 16), blocksFor(n, 16)), dim3(16, 16)>>>(a, b, c, n);
  });
}

// From (batch, time, head, feature) to (batch, head, time, feature).
__global__ void permute(const float* in, float* out, int times, int heads, int features, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int feature = i % features, time = i / features % times;
  const int head = i / (features * times) % heads, batch = i / (features * times * heads);
  out[i] = in[((batch * times + time) * heads + head) * features + feature];
}

BENCHMARK(permute, Kernel) {
  const int times = run.size(1024, 7), heads = 12, features = run.size(64, 5),
            n = run.size(32, 4, 3) * times * heads * features;
  const auto in = randomValues(n, 1);
  const DeviceArray<float> dIn(in), dOut(n);
  run.time([&] { permute<<<blocksFor(n, 256), 256>>>(dIn.data(), dOut.data(), times, heads, features, n); });
  const auto out = dOut.read();
  for (const int from : samples(n)) {
    const int row = from / features, batch = row / (heads * times);
    run.expect(out[((batch * heads + row % heads) * times + row / heads % times) * features + from % features],
               in[from]);
  }
}
