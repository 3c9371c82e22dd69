// A branch on the thread's index that ends a conditional block with a barrier, where another barrier can follow,
// as in Eigen's row sums.
// also with: COCL_PROFILE=portable
#include "check.h"

constexpr int kThreads = 64, kRounds = 5, kRows = 3;

__global__ void leaders_count(float* counts, int rounds, int rows) {
  for (int row = blockIdx.x; row < rounds; row += gridDim.x) {
    if (row < rows) {
      __syncthreads();
      if (threadIdx.x % 32 == 0) counts[threadIdx.x] += 1;
    }
  }
}

__global__ void leaders_sum(float* sums, int rounds, int rows) {
  for (int row = blockIdx.x; row < rounds; row += gridDim.x) {
    if (row < rows) {
      const float next = __shfl_down_sync(~0U, float(threadIdx.x), 1);
      if (threadIdx.x % 32 == 0) atomicAdd(&sums[row], next);
    } else {
      __syncthreads();
      if (threadIdx.x % 32 == 1) atomicAdd(&sums[row], 1);
    }
  }
}

__global__ void leaders_mark(int* marks, bool first, bool second) {
  if (first) {
    __syncthreads();
    if (threadIdx.x % 32 == 0) atomicAdd(&marks[threadIdx.x], 1);
  }
  if (second) {
    __syncthreads();
    atomicAdd(&marks[threadIdx.x], 10);
  }
}

int main() {
  float* counts = to_device(std::vector<float>(kThreads));
  leaders_count<<<1, kThreads>>>(counts, kRounds, kRows);
  const auto counted = to_host(counts, kThreads);
  for (int thread = 0; thread < kThreads; ++thread) CHECK(counted[thread] == (thread % 32 == 0 ? kRows : 0));

  float* sums = to_device(std::vector<float>(kRounds));
  leaders_sum<<<1, kThreads>>>(sums, kRounds, kRows);
  CHECK(to_host(sums, kRounds) == std::vector<float>({34, 34, 34, 2, 2}));

  int* marks = to_device(std::vector<int>(kThreads));
  leaders_mark<<<1, kThreads>>>(marks, true, true);
  const auto marked = to_host(marks, kThreads);
  for (int thread = 0; thread < kThreads; ++thread) CHECK(marked[thread] == (thread % 32 == 0 ? 11 : 10));
  return finish();
}
