// bar.red over part of a block. It is not in synchronization.cu, whose forms on sub-groups take long to build each
// loop that waits.
#include "check.h"

constexpr unsigned kThreads = 96, kRounds = 3;

// Warp 0 takes no part. Counts the threads that the round divides, and adds 1000 if those are all.
__global__ void countMultiples(unsigned* sums) {
  unsigned sum = 0;
#pragma unroll 1
  for (unsigned round = 1; round <= kRounds && threadIdx.x >= 32; ++round) {
    asm volatile(
        "{ .reg .pred p; .reg .u32 n; setp.ne.u32 p, %1, 0; bar.red.popc.u32 n, 3, 64, !p; add.u32 %0, %0, n;"
        "bar.red.and.pred p, 3, 64, !p; @p add.u32 %0, %0, 1000; }"
        : "+r"(sum)
        : "r"(threadIdx.x % round)
        : "memory");
  }
  sums[threadIdx.x] = sum;
}

int main() {
  unsigned* deviceSums = device_array<unsigned>(kThreads);
  countMultiples<<<1, kThreads>>>(deviceSums);
  const std::vector<unsigned> sums = to_host(deviceSums, kThreads);
  for (unsigned t = 0; t < kThreads; ++t) CHECK(sums[t] == (t < 32 ? 0 : 1000 + 64 + 32 + 21));
  return finish();
}
