// Variables have the alignment that they ask for, in every memory and every form of a kernel.
// flags: -rdc=true
// also with: COCL_PROFILE=portable
// oclgrind:
#include <cooperative_groups.h>

#include <cstdint>

#include "check.h"
constexpr int kThreads = 32, kDynamicBytes = 2048;

__device__ char oddByte = 1;
__device__ __align__(4096) int table[4] = {1, 2, 3, 4};
__device__ int* tableEnd = table + 4;
__constant__ char oddConstant = 1;
__constant__ __align__(1024) int weights[2] = {5, 6};

struct alignas(256) Tile {
  int cells[8];
};

// The address passes through memory, so that no compiler answers from what it was promised.
__device__ void expectAligned(const void* address, size_t alignment, int* wrong) {
  volatile uintptr_t bits = reinterpret_cast<uintptr_t>(address);
  if (bits % alignment != 0) atomicAdd(wrong, 1);
}

template <int kAlignment, class Wait>
__device__ void useOwnArray(int* wrong, Wait wait) {
  alignas(kAlignment) int own[5];
  for (int i = 0; i < 5; ++i) own[(i + threadIdx.x) % 5] = threadIdx.x + i;
  wait();
  expectAligned(own, kAlignment, wrong);
  if (own[threadIdx.x % 5] != threadIdx.x) atomicAdd(wrong, 1);
}

template <class Wait>
__device__ void useOwnArrays(int* wrong, Wait wait) {
  useOwnArray<32>(wrong, wait);
  useOwnArray<64>(wrong, wait);
  useOwnArray<128>(wrong, wait);
  useOwnArray<1024>(wrong, wait);
}

__device__ __noinline__ void descend(int depth, int* wrong) {
  useOwnArray<128>(wrong, [&] {
    if (depth > 0) descend(depth - 1, wrong);
  });
}

__global__ void withoutWaits(Tile tile, int* wrong) {
  useOwnArrays(wrong, [] {});
  descend(2, wrong);
  expectAligned(&tile, alignof(Tile), wrong);
  expectAligned(table, 4096, wrong);
  expectAligned(weights, 1024, wrong);
  if (tableEnd[-oddByte] != 4 || weights[oddConstant] != 7 || tile.cells[7] != 9) atomicAdd(wrong, 1);
}

template <class Wait>
__device__ void useSharedArrays(int dynamicBytes, int* wrong, Wait wait) {
  __shared__ char odd[kThreads + 1];
  __shared__ __align__(512) char fixed[kThreads];
  extern __shared__ __align__(1024) char dynamic[];
  const int own = threadIdx.x, other = kThreads - 1 - own;
  odd[own] = fixed[own] = dynamic[own] = dynamic[dynamicBytes - 1 - own] = own;
  useOwnArrays(wrong, wait);
  expectAligned(fixed, 512, wrong);
  expectAligned(dynamic, 1024, wrong);
  if (__cvta_generic_to_shared(dynamic) % 1024 != 0) atomicAdd(wrong, 1);
  if (odd[other] + fixed[other] + dynamic[other] + dynamic[dynamicBytes - 1 - other] != 4 * other) atomicAdd(wrong, 1);
}

__global__ void withBarriers(int dynamicBytes, int* wrong) {
  useSharedArrays(dynamicBytes, wrong, [] { __syncthreads(); });
}
__global__ void withGridWaits(int dynamicBytes, int* wrong) {
  useSharedArrays(dynamicBytes, wrong, [] { cooperative_groups::this_grid().sync(); });
}
__global__ void staticOnly(int* wrong) {
  __shared__ char odd[3];
  __shared__ __align__(2048) char fixed[kThreads];
  if (threadIdx.x < 3) odd[threadIdx.x] = 1;
  fixed[threadIdx.x] = 2;
  __syncthreads();
  expectAligned(fixed, 2048, wrong);
  if (odd[threadIdx.x % 3] + fixed[threadIdx.x ^ 1] != 3) atomicAdd(wrong, 1);
}

int main() {
  int* wrong = to_device(std::vector<int>{0});
  const auto isRight = [&] {
    const int count = to_host(wrong, 1)[0];
    OK(cudaMemset(wrong, 0, sizeof(int)));
    return count == 0;
  };
  const int seven = 7;
  OK(cudaMemcpyToSymbol(weights, &seven, sizeof seven, sizeof(int)));
  withoutWaits<<<2, kThreads>>>(Tile{{0, 0, 0, 0, 0, 0, 0, 9}}, wrong);
  CHECK(isRight());
  staticOnly<<<3, kThreads>>>(wrong);
  CHECK(isRight());

  // The larger size spills on most devices.
  for (const int bytes : {kDynamicBytes, 96 << 10}) {
    OK(cudaFuncSetAttribute(withBarriers, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    withBarriers<<<3, kThreads, bytes>>>(bytes, wrong);
    CHECK(isRight());
  }
  int bytes = kDynamicBytes;
  void* arguments[] = {&bytes, &wrong};
  OK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(withGridWaits), 1, kThreads, arguments, bytes));
  CHECK(isRight());
  return finish();
}
