// A full block works with nearly the largest local arrays that CUDA allows, and recursion follows cudaLimitStackSize,
// also in a kernel that waits for its grid.
// flags: -rdc=true
// also with: COCL_PROFILE=portable
#include <cooperative_groups.h>

#include "check.h"
constexpr int kThreads = 1024, kCells = 120 << 10;

// It touches few pages, so that the test needs addresses and little memory.
template <bool kWaits>
__global__ void recall(int* out, int step) {
  int cells[kCells];
  for (int i = 0; i < kCells; i += step) cells[i] = i + threadIdx.x;
  if (kWaits) __syncthreads();
  out[threadIdx.x] = cells[(kCells - 1) / step * step] - cells[threadIdx.x % 2 * step] + threadIdx.x % 2 * step;
}

struct Table {
  char tag;
  int cells[kCells / 8];
};

__device__ __noinline__ Table tableOf(int index) {
  Table table{'t', {}};
  table.cells[index] = index;
  return table;
}
__device__ Table copyOf(int index) { return tableOf(index); }

__global__ void returnTables(int* out, bool direct) {
  const Table table = (direct ? tableOf : copyOf)(threadIdx.x);
  out[threadIdx.x] = table.tag + table.cells[threadIdx.x] - threadIdx.x + table.cells[threadIdx.x + 1];
}

template <bool kWaits>
__device__ __noinline__ int sumTo(int n, int step) {
  volatile int own[8];
  own[n * step % 8] = n;
  if (n == 0) {
    if (kWaits) cooperative_groups::this_grid().sync();
    return 0;
  }
  const int rest = sumTo<kWaits>(n - 1, step);
  return rest + own[n * step % 8];
}

template <bool kWaits>
__global__ void recurse(int* out, int depth) {
  out[threadIdx.x] = sumTo<kWaits>(depth, threadIdx.x) - sumTo<kWaits>(depth / 2, 1);
}

int main() {
  int* out = device_array<int>(kThreads);
  constexpr int kStep = 40000;
  for (auto* kernel : {recall<false>, recall<true>}) {
    kernel<<<1, kThreads>>>(out, kStep);
    CHECK(to_host(out, kThreads) == std::vector<int>(kThreads, 3 * kStep));
  }

  returnTables<<<1, 32>>>(out, false);
  CHECK(to_host(out, 32) == std::vector<int>(32, 't'));

  int depth = 400;
  const int expected = depth * (depth + 1) / 2 - depth / 2 * (depth / 2 + 1) / 2;
  OK(cudaDeviceSetLimit(cudaLimitStackSize, 100 << 10));
  recurse<false><<<1, kThreads>>>(out, depth);
  CHECK(to_host(out, kThreads) == std::vector<int>(kThreads, expected));

  OK(cudaMemset(out, 0, kThreads * sizeof(int)));
  void* arguments[] = {&out, &depth};
  OK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(recurse<true>), 1, 64, arguments));
  CHECK(to_host(out, 64) == std::vector<int>(64, expected));
  return finish();
}
