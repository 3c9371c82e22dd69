// Warp operations and barriers that some threads do not reach. A thread gives the number of wrong results that it
// finds.
// also with: COCL_PROFILE=portable
// oclgrind:
#include "check.h"

constexpr unsigned kAll = ~0U;
constexpr int kThreads = 96;

__device__ unsigned laneOf() { return threadIdx.x % 32; }
__device__ unsigned below(unsigned lanes) { return lanes >= 32 ? kAll : (1U << lanes) - 1; }

// `n` is an argument, so that the compiler cannot know who is absent. It is 2.
__global__ void afterOthersEnd(unsigned* wrong, int n) {
  __shared__ unsigned cells[kThreads];
  const unsigned staying = 35 * n;
  wrong[threadIdx.x] = 0;
  if (threadIdx.x >= staying) {
    cells[threadIdx.x] = 7;
    return;
  }
  const unsigned first = threadIdx.x - laneOf();
  for (int round = 0; round < n; ++round) {
    cells[threadIdx.x] = threadIdx.x + round;
    __syncthreads();
    const unsigned next = threadIdx.x + 1;
    wrong[threadIdx.x] += cells[next] != (next < staying ? next + round : 7);
    wrong[threadIdx.x] += __syncthreads_count(1) != staying;
    wrong[threadIdx.x] += __ballot_sync(kAll, 1) != below(staying - first);
    wrong[threadIdx.x] += __reduce_min_sync(kAll, threadIdx.x + 5) != first + 5;
    wrong[threadIdx.x] += __match_any_sync(kAll, 0) != below(staying - first);
  }
}

// Each tile of eight runs the loop as often as its number says, and keeps its last result.
__global__ void tilesApart(unsigned* wrong, int n) {
  const unsigned tile = threadIdx.x / 8, mask = 0xFFU << (laneOf() & 24);
  unsigned last = 0;
  for (unsigned round = 0; round < tile % 3 * n; ++round) last = __shfl_xor_sync(mask, threadIdx.x + round, 1);
  wrong[threadIdx.x] = last != (tile % 3 == 0 ? 0 : (threadIdx.x ^ 1) + tile % 3 * n - 1);
  wrong[threadIdx.x] += __reduce_add_sync(kAll, 1) != 32;
}

__global__ void amongVoters(unsigned* wrong, int n) {
  const bool takesPart = threadIdx.x % n == 1;
  const unsigned voters = __ballot_sync(kAll, takesPart);
  wrong[threadIdx.x] = 0;
  if (takesPart) wrong[threadIdx.x] = __reduce_add_sync(voters, laneOf()) != 256;
  wrong[threadIdx.x] += __shfl_sync(kAll, threadIdx.x, 3) != threadIdx.x - laneOf() + 3;
}

__global__ void oneWarpMore(unsigned* wrong, int n) {
  unsigned sum = 1;
  for (int round = 0; round < (threadIdx.x / 32 == 1 ? n : 1); ++round) {
    for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(kAll, sum, distance);
  }
  __syncthreads();
  wrong[threadIdx.x] = sum != (threadIdx.x / 32 == 1 ? 1024 : 32);
}

// These partners meet at different instructions, which takes a scheduler, but only up to the barrier.
__global__ void latePartners(unsigned* wrong, int n) {
  const unsigned kept = __shfl_down_sync(kAll, threadIdx.x, 1);
  wrong[threadIdx.x] = 0;
  for (int round = 0; round < n; ++round) {
    __syncthreads();
    unsigned got = 0;
    if (laneOf() < 5 * n) {
      got = __shfl_xor_sync(kAll, threadIdx.x + round, 16);
      wrong[threadIdx.x] += got == threadIdx.x;
    } else {
      got = __shfl_xor_sync(kAll, threadIdx.x + round, 16) ^ 1;
    }
    __syncthreads();
    wrong[threadIdx.x] += (laneOf() < 5 * n ? got : got ^ 1) != (threadIdx.x ^ 16) + round;
  }
  wrong[threadIdx.x] += __shfl_up_sync(kAll, kept, 1) != threadIdx.x + (laneOf() == 0);
}

int main() {
  for (auto kernel : {afterOthersEnd, tilesApart, amongVoters, oneWarpMore, latePartners}) {
    unsigned* wrong = device_array<unsigned>(kThreads);
    kernel<<<1, kThreads>>>(wrong, 2);
    CHECK(to_host(wrong, kThreads) == std::vector<unsigned>(kThreads));
  }
  return finish();
}
