// Barriers in conditional blocks, which may end in a branch on the thread's index, as in Eigen's row sums.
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

// A driver's optimiser makes one loop for each way of the inner branch, and so moves that branch to the block's end.
__global__ void some_repeat(unsigned* values, int rounds) {
  unsigned value = 1;
  if (rounds != 0) {
    const bool repeats = threadIdx.x % 3 == 0;
    __syncthreads();
    for (int round = 0; round != rounds; ++round) {
      if (repeats) value = value * value + values[kThreads + threadIdx.x];
      asm volatile("" ::: "memory");  // keeps LLVM from doing that before the driver sees the loop
    }
  }
  if (threadIdx.x % 2 == 0) value += values[kThreads + threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = value;
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

// With recursion the kernel has no looped form, so a CPU runs its barriers too.
template <bool kRecurses>
__global__ void some_leave(int* out, bool waits, int rounds) {
  int value = kRecurses ? fibonacci(rounds) : 5;
  if (waits) {
    __syncthreads();
    for (int round = 0; round < rounds; ++round) {
      if (threadIdx.x == 32 + round) {
        atomicSub(&out[threadIdx.x], value);
        return;
      }
      value *= 2;
    }
  }
  out[threadIdx.x] = value;
}

template <bool kRecurses>
__global__ void column_sums(int* out, int rounds) {
  __shared__ int sum;
  const int thread = threadIdx.z * blockDim.y + threadIdx.y;
  int value = kRecurses ? fibonacci(rounds) : 5;
  if (thread == 0) sum = 0;
  __syncthreads();
  for (int round = 0; round < rounds; ++round) {
    if ((round + blockIdx.y) % 2 == 0) {
      atomicAdd(&sum, 1);
      __syncthreads();
      value += sum;
      __syncthreads();
    }
  }
  out[blockIdx.y * blockDim.y * blockDim.z + thread] = value + 1000 * threadIdx.y + 100000 * threadIdx.z;
}

// Blocks that are one thread wide. The first adds in three rounds, and the second in two.
void check_columns() {
  for (const auto kernel : {column_sums<false>, column_sums<true>}) {
    for (const dim3 block : {dim3(1, kThreads), dim3(1, 1, kThreads), dim3(1, 16, kThreads / 16)}) {
      int* out = device_array<int>(2 * kThreads);
      kernel<<<dim3(1, 2), block>>>(out, kRounds);
      const auto got = to_host(out, 2 * kThreads);
      for (int thread = 0; thread < kThreads; ++thread) {
        const int start = 5 + 1000 * (thread % block.y) + 100000 * (thread / block.y);
        CHECK(got[thread] == start + 6 * kThreads);
        CHECK(got[kThreads + thread] == start + 3 * kThreads);
      }
    }
  }
}

int main() {
  check_columns();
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

  unsigned* values = to_device(std::vector<unsigned>(size_t{2} * kThreads, 1));
  some_repeat<<<1, kThreads>>>(values, kRows);
  const auto repeated = to_host(values, kThreads);
  for (int thread = 0; thread < kThreads; ++thread)
    CHECK(repeated[thread] == (thread % 3 == 0 ? 26U : 1U) + (thread % 2 == 0 ? 1 : 0));

  for (const auto kernel : {some_leave<false>, some_leave<true>}) {
    int* out = to_device(std::vector<int>(kThreads));
    kernel<<<1, kThreads>>>(out, true, kRounds);
    const auto got = to_host(out, kThreads);
    for (int thread = 0; thread < kThreads; ++thread)
      CHECK(got[thread] == (thread >= 32 && thread < 32 + kRounds ? -(5 << (thread - 32)) : 5 << kRounds));
  }
  return finish();
}
