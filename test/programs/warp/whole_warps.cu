// Warps whose lanes keep together, while the warps themselves go different ways.
// oclgrind:
// also with: COCL_PROFILE=cpu
#include "check.h"
constexpr int kX = 64, kY = 3, kThreads = kX * kY, kWarps = kThreads / 32;

__host__ __device__ __noinline__ int pick(int value, int index) {
  int table[4] = {value, value * 3, value ^ 5, value + 9};
  ++table[index % 4];
  return table[index / 4 % 4];
}

__global__ void mix(const int* in, int* out) {
  __shared__ int totals[kWarps];
  const int t = threadIdx.y * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
  int history[8] = {}, value = in[t], rounds = 0;
  for (; __any_sync(~0U, value > 0); ++rounds) {
    value = __shfl_sync(~0U, value, lane + 1) / 4;
    history[rounds] = value;
  }
  const int before = __shfl_xor_sync(~0U, in[t], 5);
  const int total = __reduce_add_sync(~0U, in[t]);
  if (lane == 0) totals[t / 32] = total;
  __syncthreads();
  out[t] = pick(before, in[t]) + 1000 * rounds + history[lane % 3];
  const unsigned half = lane < 16 ? 0xFFFFU : 0xFFFF0000U;
  out[kThreads + t] = __reduce_max_sync(half, in[t]) + total - totals[(t / 32 + 1) % kWarps];
  out[2 * kThreads + t] = __match_any_sync(~0U, in[t] % 3) ^ __ballot_sync(half, in[t] % 2);
}

// The first warp can go on only after the last has run.
__global__ void watch(int* out) {
  __shared__ int flag;
  if (threadIdx.x == 0) flag = 0;
  __syncthreads();
  if (threadIdx.x >= 32) atomicExch(&flag, 7);
  while (!__all_sync(~0U, atomicAdd(&flag, 0) != 0)) {
  }
  out[threadIdx.x] = atomicAdd(&flag, 0);
}

int main() {
  std::vector<int> in(kThreads), totals(kWarps), rounds(kWarps);
  for (int t = 0; t < kThreads; ++t) {
    in[t] = t * 613 % (3 << t / 32 * 2);
    totals[t / 32] += in[t];
    while (in[t] >> 2 * rounds[t / 32] != 0) ++rounds[t / 32];
  }
  int* out = device_array<int>(3 * kThreads);
  mix<<<1, dim3(kX, kY)>>>(to_device(in), out);
  const auto got = to_host(out, 3 * kThreads);
  for (int t = 0; t < kThreads; ++t) {
    const int warp = t / 32, lane = t % 32, steps = lane % 3 + 1;
    const int* lanes = &in[warp * 32];
    CHECK(got[t] == pick(in[t ^ 5], in[t]) + 1000 * rounds[warp] + (lanes[(lane + steps) % 32] >> 2 * steps));
    int most = 0;
    unsigned bits = 0;
    for (int other = 0; other < 32; ++other) {
      const bool inHalf = other / 16 == lane / 16;
      if (inHalf && lanes[other] > most) most = lanes[other];
      if ((lanes[other] % 3 == in[t] % 3) != (inHalf && lanes[other] % 2 == 1)) bits |= 1U << other;
    }
    CHECK(got[kThreads + t] == most + totals[warp] - totals[(warp + 1) % kWarps]);
    CHECK(static_cast<unsigned>(got[2 * kThreads + t]) == bits);
  }

  watch<<<1, 64>>>(out);
  CHECK(to_host(out, 64) == std::vector<int>(64, 7));
  return finish();
}
