// Kernels that rely on lockstep execution over shared memory, volatile or plain,
// an exchange through shared memory ordered only by __syncwarp, and a warp's writes ordered only by a fence.
// also with: COCL_PROFILE=portable
// also with: COCL_SPECIALIZE=always
#include <numeric>
#include "check.h"
constexpr int kThreads = 128, kBlocks = 3, kN = kThreads * kBlocks;

__device__ void last_warp(volatile int* s, int t) {
  s[t] += s[t + 32];
  s[t] += s[t + 16];
  s[t] += s[t + 8];
  s[t] += s[t + 4];
  s[t] += s[t + 2];
  s[t] += s[t + 1];
}
__global__ void reduce(const int* in, int* out) {
  __shared__ int s[kThreads];
  const int t = threadIdx.x;
  s[t] = in[blockIdx.x * kThreads + t];
  __syncthreads();
  for (int half = blockDim.x / 2; half > 32; half /= 2) {
    if (t < half) s[t] += s[t + half];
    __syncthreads();
  }
  if (t < 32) last_warp(s, t);
  if (t == 0) out[blockIdx.x] = s[0];
}

// Warp w passes its values round the ring w + 1 times.
__global__ void exchange(const int* in, int* out) {
  __shared__ int ring[kThreads / 32][32];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32, i = blockIdx.x * kThreads + threadIdx.x;
  int v = in[i];
  for (int round = 0; round <= warp; ++round) {
    ring[warp][lane] = v;
    __syncwarp();
    v = ring[warp][(lane + 5) % 32];
    __syncwarp();
  }
  out[i] = v;
}

// Lane 0 publishes what all lanes wrote.
__global__ void publish(int* node, int* published) {
  node[threadIdx.x] = __shfl_xor_sync(~0U, threadIdx.x + 1, 31);
  __threadfence();
  if (threadIdx.x == 0) atomicExch(published, node[31]);
}

// Each warp transposes a tile of its own.
__global__ void transpose(const int* in, int* out) {
  __shared__ int tile[32][kThreads + 1];
  const int t = threadIdx.x;
  for (int row = 0; row < 32; ++row) tile[row][t] = in[t] + row;
  for (int column = 0; column < 32; ++column) out[t] += column * tile[t % 32][t / 32 * 32 + column];
}

// The first lane reads what the others have just written.
__global__ void gather(const int* in, int* out, int count) {
  __shared__ int cells[17];
  if (threadIdx.x < 17) cells[threadIdx.x] = in[threadIdx.x];
  if (threadIdx.x != 0) return;
  for (int i = 0; i < count; ++i) out[i] = cells[i];
}

__global__ void scan(const int* in, int* out, unsigned width) {
  __shared__ int sums[32];
  sums[threadIdx.x] = in[threadIdx.x];
  for (unsigned step = 1; step < width; step *= 2) {
    if (threadIdx.x >= step) sums[threadIdx.x] += sums[threadIdx.x - step];
  }
  out[threadIdx.x] = sums[threadIdx.x];
}

void checkPlainAccesses(const std::vector<int>& in) {
  int *d_in = to_device(in), *out = to_device(std::vector<int>(kThreads));
  transpose<<<1, kThreads>>>(d_in, out);
  const auto got = to_host(out, kThreads);
  for (int t = 0; t < kThreads; ++t) {
    int want = 0;
    for (int column = 0; column < 32; ++column) want += column * (in[t / 32 * 32 + column] + t % 32);
    CHECK(got[t] == want);
  }
  gather<<<1, 64>>>(d_in + 200, out, 17);
  CHECK(to_host(out, 17) == std::vector<int>(in.begin() + 200, in.begin() + 217));
  scan<<<1, 32>>>(d_in, out, 32);
  std::vector<int> sums(32);
  std::partial_sum(in.begin(), in.begin() + 32, sums.begin());
  CHECK(to_host(out, 32) == sums);
}

int main() {
  std::vector<int> in(kN), sums(kBlocks);
  for (int i = 0; i < kN; ++i) sums[i / kThreads] += in[i] = i * i % 1009 - 300;
  int *d_in = to_device(in), *out = device_array<int>(kN);
  reduce<<<kBlocks, kThreads>>>(d_in, out);
  CHECK(to_host(out, kBlocks) == sums);
  exchange<<<kBlocks, kThreads>>>(d_in, out);
  const auto got = to_host(out, kN);
  for (int i = 0; i < kN; ++i) CHECK(got[i] == in[i / 32 * 32 + (i + 5 * (i % kThreads / 32 + 1)) % 32]);
  int* node = to_device(std::vector<int>(32));
  publish<<<1, 32>>>(node, out);
  CHECK(to_host(out, 1)[0] == 1);
  checkPlainAccesses(in);
  return finish();
}
