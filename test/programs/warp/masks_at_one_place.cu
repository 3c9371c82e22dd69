// Lanes that stand at one operation with different masks are in different meetings, unless each names the other.
// also with: COCL_PROFILE=portable COCL_PROFILE=cpu
#include <cstring>

#include "check.h"
constexpr int kThreads = 58, kRounds = 3;

__host__ __device__ int stepsOf(int thread, int round) { return (thread * 7 + round) % 4; }

// Two nested loops in one. A lane that has finished a round comes back with the full mask while others are still in it.
__global__ void shrinkingMasks(int* out, int rounds) {
  int count = 0;
  unsigned lanes = ~0U;
  for (int round = 0, step = 0; round < rounds;) {
    const bool goesOn = step < stepsOf(threadIdx.x, round);
    const unsigned remaining = __ballot_sync(lanes, goesOn);
    count += __popc(remaining);
    lanes = goesOn ? remaining : ~0U;
    step = goesOn ? step + 1 : 0;
    round += goesOn ? 0 : 1;
  }
  out[threadIdx.x] = count;
}

// CUDA asks for equal masks, but these differ only in lanes that have exited. NVIDIA's hardware waits for ever, under
// nvcc too.
__global__ void looseMasks(int* out) {
  if (threadIdx.x % 32 >= 20) return;
  out[threadIdx.x] = __popc(__ballot_sync(threadIdx.x % 2 == 0 ? ~0U : 0xFFFFFU, true));
}

// No branch parts the lanes, but the lower half's first ballot is the upper half's second.
__global__ void partnersComeLater(int* out, unsigned lower) {
  const bool isLower = threadIdx.x % 32 < 16;
  const unsigned first = __ballot_sync(isLower ? ~0U : ~lower, isLower);
  const unsigned second = __ballot_sync(isLower ? lower : ~0U, !isLower);
  out[threadIdx.x] = __popc(isLower ? first : second);
}

int main() {
  int* out = device_array<int>(kThreads);
  shrinkingMasks<<<1, kThreads>>>(out, kRounds);
  const auto got = to_host(out, kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    int want = 0;
    for (int round = 0; round < kRounds; ++round) {
      for (int other = 0; other < kThreads; ++other) {
        if (other / 32 == thread / 32) want += std::min(stepsOf(other, round), stepsOf(thread, round) + 1);
      }
    }
    CHECK(got[thread] == want);
  }

  cudaDeviceProp device{};
  OK(cudaGetDeviceProperties(&device, 0));
  if (std::strstr(device.name, "NVIDIA") == nullptr) {
    looseMasks<<<1, kThreads>>>(out);
    const auto counts = to_host(out, kThreads);
    for (int thread = 0; thread < kThreads; ++thread) CHECK(counts[thread] == (thread % 32 < 20 ? 20 : got[thread]));
  }

  partnersComeLater<<<1, 32>>>(out, 0xFFFF);
  CHECK(to_host(out, 32) == std::vector<int>(32, 32));
  return finish();
}
