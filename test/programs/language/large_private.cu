// A block whose threads' arrays together exceed a usual stack of 8 MiB, and live across a barrier.
#include "check.h"
constexpr int kThreads = 256, kCells = 10 << 10;

__global__ void recall(int* out, int step) {
  int cells[kCells];
  for (int i = 0; i < kCells; ++i) cells[i * step % kCells] = i + threadIdx.x;
  out[threadIdx.x] = threadIdx.x * step;
  __syncthreads();
  out[kThreads + threadIdx.x] = cells[out[kThreads - 1 - threadIdx.x]];
}

int main() {
  int* out = device_array<int>(2 * kThreads);
  recall<<<1, kThreads>>>(out, 3);
  CHECK(to_host(out + kThreads, kThreads) == std::vector<int>(kThreads, kThreads - 1));
  return finish();
}
