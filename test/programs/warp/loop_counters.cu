// A loop that each thread leaves at a time of its own, and whose counter is read after a barrier.
// also with: COCL_PROFILE=portable
#include "check.h"

constexpr int kThreads = 64;

__host__ __device__ int stepsFrom(unsigned value, unsigned& last) {
  int steps = 0;
  do {
    value = value * 5 + 1;
    ++steps;
  } while (value % 7 != 0);
  last = value;
  return steps;
}

__device__ unsigned digits(unsigned value) { return value < 10 ? 1 : digits(value / 10) + digits(value % 10); }

template <bool kRecurses>
__global__ void count(int* out) {
  __shared__ unsigned lasts[kThreads];
  const int steps = stepsFrom(threadIdx.x, lasts[threadIdx.x]);
  __syncthreads();
  out[threadIdx.x] = steps * 2 + static_cast<int>(lasts[threadIdx.x ^ 1] & 1);
  if (kRecurses) out[kThreads + threadIdx.x] = static_cast<int>(digits(threadIdx.x));
}

int main() {
  std::vector<int> wanted(kThreads);
  for (unsigned t = 0; t < kThreads; ++t) {
    unsigned own = 0, neighbour = 0;
    stepsFrom(t ^ 1, neighbour);
    wanted[t] = stepsFrom(t, own) * 2 + static_cast<int>(neighbour & 1);
  }
  for (const auto kernel : {count<false>, count<true>}) {
    int* out = device_array<int>(2 * kThreads);
    kernel<<<1, kThreads>>>(out);
    CHECK(to_host(out, kThreads) == wanted);
  }
  return finish();
}
