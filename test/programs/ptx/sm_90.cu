// A build for sm_90 runs the code for sm_90, on a device that says it is one. This also builds with nvcc.
// flags: -arch=sm_90
// also with: COCL_PROFILE=portable
#include <cub/device/device_transform.cuh>
#include <cuda/barrier>
#include <cuda/ptx>

#include <cooperative_groups.h>

#include <numeric>

#include "check.h"

constexpr int kThreads = 64;
constexpr int kRounds = 3;

__device__ unsigned sharedAddress(const void* pointer) { return __cvta_generic_to_shared(pointer); }

__global__ void guarded(int* out) {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  asm volatile("griddepcontrol.wait; griddepcontrol.launch_dependents;");
  *out = __CUDA_ARCH__;
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

__global__ void elect(int* out) {
  const unsigned members = threadIdx.x % 32 < 8 ? 0xFF : 0xFFFFFF00;
  asm volatile("{ .reg .pred p; elect.sync _|p, %1; selp.b32 %0, 1, 0, p; }" : "=r"(out[threadIdx.x]) : "r"(members));
}

// One thread expects the bytes and another copies them, in either order. The phase must wait for both.
__global__ void doubleInBulk(const int* in, int* out) {
  namespace ptx = cuda::ptx;
  __shared__ alignas(16) int tile[kThreads];
  __shared__ uint64_t barrier;
  if (threadIdx.x == 0) ptx::mbarrier_init(&barrier, 1);
  ptx::fence_mbarrier_init(ptx::sem_release, ptx::scope_cluster);
  __syncthreads();
  for (int round = 0; round < kRounds; ++round) {
    for (int step = 0; step < 2; ++step) {
      if (step == 1 && threadIdx.x == 0) assert(!ptx::mbarrier_test_wait_parity(&barrier, round % 2));
      __syncthreads();
      if (step == round % 2 && threadIdx.x == 0)
        ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &barrier, sizeof tile);
      if (step != round % 2 && threadIdx.x == 40)
        ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, tile, in + round * kThreads, sizeof tile, &barrier);
      __syncthreads();
    }
    while (!ptx::mbarrier_try_wait_parity(&barrier, round % 2)) {
    }
    tile[threadIdx.x] *= 2;
    ptx::fence_proxy_async(ptx::space_shared);
    __syncthreads();
    if (threadIdx.x == 0) {
      ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, out + round * kThreads, tile, sizeof tile);
      ptx::cp_async_bulk_commit_group();
      ptx::cp_async_bulk_wait_group(ptx::n32_t<0>());
    }
    __syncthreads();
  }
}

__global__ void reverseThroughBarrier(const int* in, int* out) {
  __shared__ alignas(16) int tile[kThreads];
  __shared__ uint64_t storage;
  auto& barrier = reinterpret_cast<cuda::barrier<cuda::thread_scope_block>&>(storage);
  const auto block = cooperative_groups::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, kThreads);
  block.sync();
  cuda::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile), barrier);
  barrier.arrive_and_wait();
  out[threadIdx.x] = tile[kThreads - 1 - threadIdx.x];
}

// Stores the matrix whose elements count up along its rows, and then its transpose.
__global__ void storeMatrices(short* out) {
  __shared__ alignas(16) short rows[16][8];
  const unsigned pair = 2 * threadIdx.x | (2 * threadIdx.x + 1) << 16, row = sharedAddress(rows[threadIdx.x % 8]);
  asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" : : "r"(row), "r"(pair) : "memory");
  asm volatile("stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%0+128], {%1};" : : "r"(row), "r"(pair) : "memory");
  __syncwarp();
  for (int i = threadIdx.x; i < 128; i += 32) out[i] = rows[i / 8][i % 8];
}

void checkCapability(int* out) {
  cudaDeviceProp properties;
  cudaFuncAttributes attributes;
  OK(cudaGetDeviceProperties(&properties, 0));
  OK(cudaFuncGetAttributes(&attributes, guarded));
  CHECK(properties.major == 9 && properties.minor == 0 && attributes.ptxVersion == 90);
  guarded<<<1, 1>>>(out);
  CHECK(to_host(out, 1)[0] == 900);
}

int main() {
  std::vector<int> numbers(100000);
  std::iota(numbers.begin(), numbers.end(), 0);
  const int* in = to_device(numbers);
  int* out = device_array<int>(numbers.size());
  checkCapability(out);

  elect<<<1, kThreads>>>(out);
  std::vector<int> got = to_host(out, kThreads);
  for (const auto warp : {got.begin(), got.begin() + 32})
    CHECK(std::accumulate(warp, warp + 8, 0) == 1 && std::accumulate(warp + 8, warp + 32, 0) == 1);

  doubleInBulk<<<1, kThreads>>>(in, out);
  got = to_host(out, kRounds * kThreads);
  for (size_t i = 0; i < got.size(); ++i) CHECK(got[i] == 2 * numbers[i]);

  reverseThroughBarrier<<<1, kThreads>>>(in, out);
  got = to_host(out, kThreads);
  for (int i = 0; i < kThreads; ++i) CHECK(got[i] == kThreads - 1 - i);

  short* matrices = device_array<short>(128);
  storeMatrices<<<1, 32>>>(matrices);
  const std::vector<short> elements = to_host(matrices, 128);
  for (int i = 0; i < 64; ++i) CHECK(elements[i] == i && elements[64 + i] == i % 8 * 8 + i / 8);

  // For sm_90, CUB copies the tiles of this in bulk.
  OK(cub::DeviceTransform::Transform(cuda::std::make_tuple(in, in + 1), out, int(numbers.size()) - 1,
                                     cuda::std::plus<int>()));
  got = to_host(out, numbers.size() - 1);
  for (size_t i = 0; i < got.size(); ++i) CHECK(got[i] == 2 * numbers[i] + 1);
  return finish();
}
