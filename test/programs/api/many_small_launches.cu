// 20,000 tiny launches, interleaved with allocations and frees, all run, in order, each with its own
// arguments. A buffer freed while launches that use it are still queued stays valid for them.
#include "check.h"

constexpr int kLanes = 32, kRounds = 1000, kSteps = 18;

__global__ void copy_lanes(unsigned* to, const unsigned* from) { to[threadIdx.x] = from[threadIdx.x]; }

// Steps do not commute, so a lost, repeated or reordered launch changes the result.
__global__ void mix(unsigned* state, unsigned salt) {
  state[threadIdx.x] = state[threadIdx.x] * 31 + (salt ^ threadIdx.x);
}

int main() {
  std::vector<unsigned> want(kLanes, 1);
  unsigned* state = to_device(want);
  for (int round = 0; round < kRounds; ++round) {
    const int offset = round * 37 % 5000;
    unsigned* scratch;
    OK(cudaMalloc(&scratch, (offset + kLanes) * sizeof(unsigned)));
    copy_lanes<<<1, kLanes>>>(scratch + offset, state);
    for (int step = 0; step < kSteps; ++step) {
      const unsigned salt = round * kSteps + step;
      mix<<<1, kLanes>>>(scratch + offset, salt);
      for (unsigned lane = 0; lane < kLanes; ++lane) want[lane] = want[lane] * 31 + (salt ^ lane);
    }
    copy_lanes<<<1, kLanes>>>(state, scratch + offset);
    OK(cudaFree(scratch));
    if (round % 250 == 0) CHECK(to_host(state, kLanes) == want);
  }
  CHECK(to_host(state, kLanes) == want);
  OK(cudaFree(state));
  return finish();
}
