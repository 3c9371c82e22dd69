// Threads that wait for each other through memory: a lock, a flag between warps, and lockstep code in which more lanes
// take part as a loop goes on.
// also with: COCL_PROFILE=portable
#include "check.h"

constexpr int kThreads = 96;

__global__ void locked_sum(int* lock, volatile int* sum) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *sum = *sum + threadIdx.x;
  __threadfence();
  atomicExch(lock, 0);
}

// The first warp to run waits for the last.
__global__ void relay(int* out) {
  __shared__ volatile int turn;
  const int warp = threadIdx.x / 32;
  if (threadIdx.x == 0) turn = kThreads / 32 - 1;
  __syncthreads();
  if (threadIdx.x % 32 != 0) return;
  while (turn != warp) {
  }
  *out = *out * 10 + warp + 1;
  __threadfence_block();
  turn = warp - 1;
}

__global__ void spread(int* out, int first) {
  __shared__ volatile int cells[kThreads];
  const int lane = threadIdx.x % 32;
  if (lane == 0) cells[threadIdx.x] = threadIdx.x;
  for (int done = first; done < 32; done *= 2) {
    if (lane < done) cells[threadIdx.x + done] = cells[threadIdx.x] + done;
  }
  out[threadIdx.x] = cells[threadIdx.x];
}

int main() {
  int* words = to_device(std::vector<int>(3, 0));
  locked_sum<<<2, kThreads>>>(words, words + 1);
  relay<<<1, kThreads>>>(words + 2);
  CHECK((to_host(words, 3) == std::vector<int>{0, kThreads * (kThreads - 1), 321}));

  int* cells = device_array<int>(kThreads);
  spread<<<1, kThreads>>>(cells, 1);
  const auto got = to_host(cells, kThreads);
  for (int t = 0; t < kThreads; ++t) CHECK(got[t] == t);
  return finish();
}
