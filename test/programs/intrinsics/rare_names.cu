// Headers and functions that few programs use: arrive-wait barriers, nvstd::function, and the occupancy calculator.
#include <cuda_occupancy.h>
#include <cuda_pipeline.h>

#include <cuda/annotated_ptr>
#include <nvfunctional>

#include "check.h"

namespace experimental = nvcuda::experimental;
constexpr int kThreads = 64;

// In each round a thread takes its neighbour's value. The second warp leaves after the first round.
__global__ void rotate(const int* in, int* out) {
  __shared__ experimental::awbarrier barrier;
  __shared__ __mbarrier_t copied;
  __shared__ int slots[kThreads];
  const int thread = threadIdx.x;
  if (thread == 0) init(&barrier, kThreads), __mbarrier_init(&copied, kThreads);
  __barrier_sync(1);

  experimental::pipeline pipeline;
  experimental::memcpy_async(slots[thread], in[thread], pipeline);
  __pipeline_arrive_on(&copied);
  __mbarrier_arrive(&copied);
  while (!__mbarrier_try_wait_parity(&copied, false, 1000)) {
  }
  out[thread] = slots[kThreads - 1 - thread];
  if (thread >= 32) {
    barrier.arrive_and_drop();
    return;
  }
  for (int round = 0; round < 2; ++round) {
    barrier.arrive_and_wait();
    slots[thread] = out[thread];
    barrier.wait(barrier.arrive());
    out[thread] = slots[(thread + 1) % 32];
  }
}

__host__ __device__ int twice(int x) { return 2 * x; }

__host__ __device__ int callFunctions(int x) {
  const struct {
    int terms[20];
  } large = {{x, 2}};
  nvstd::function<int(int)> plain = twice, small = [x](int y) { return x + y; }, empty;
  nvstd::function<int(int)> onHeap = [large](int y) { return large.terms[y]; }, copy = onHeap;
  swap(plain, onHeap);
  copy = nullptr;
  return plain(1) + 10 * onHeap(x) + 1000 * small(1) + (empty || copy);
}

__global__ void single(int* out, int three) {
  *out++ = callFunctions(three);
  *out++ = double2int(2.5) + 10 * double2int(2.5, cudaRoundPosInf) + 100 * (dadd(1, 1e-30, cudaRoundPosInf) > 1);
  *out++ = __nv_bswap32(three << 24) + syncthreads_count(true);
  *out++ = *cuda::annotated_ptr<int, cuda::access_property::streaming>(out - 1);

  // The heap has 8 MiB, so these fit only if each gives all of it back.
  int aligned = 0;
  for (int round = 0; round < 40; ++round) {
    void* block = __nv_aligned_device_malloc(3 << 20, 1 << 20);
    aligned += block != nullptr && reinterpret_cast<size_t>(block) % (1 << 20) == 0;
    free(block);
  }
  *out++ = aligned + (__nv_aligned_device_malloc(1, three) != nullptr);
}

void checkOccupancy() {
  cudaDeviceProp a100 = {};
  a100.major = 8, a100.warpSize = 32, a100.multiProcessorCount = 108;
  a100.maxThreadsPerBlock = 1024, a100.maxThreadsPerMultiProcessor = 2048;
  a100.regsPerBlock = a100.regsPerMultiprocessor = 65536;
  a100.sharedMemPerBlock = 48 << 10, a100.sharedMemPerBlockOptin = 163 << 10;
  a100.sharedMemPerMultiprocessor = 164 << 10, a100.reservedSharedMemPerBlock = 1 << 10;
  cudaFuncAttributes attributes = {};
  attributes.maxThreadsPerBlock = 1024, attributes.numRegs = 37, attributes.maxDynamicSharedSizeBytes = 48 << 10;
  const cudaOccDeviceProp device = a100;
  const cudaOccFuncAttributes kernel = attributes;
  cudaOccDeviceState state;
  cudaOccResult result;
  OK(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, 256, 0));
  CHECK(result.activeBlocksPerMultiprocessor == 6 && result.limitingFactors == OCC_LIMIT_REGISTERS);
  int grid = 0, block = 0;
  OK(cudaOccMaxPotentialOccupancyBlockSize(&grid, &block, &device, &kernel, &state));
  CHECK(block == 768 && grid == 2 * 108);
  state.carveoutConfig = SHAREDMEM_CARVEOUT_HALF;
  size_t bytes = 0;
  OK(cudaOccAvailableDynamicSMemPerBlock(&bytes, &device, &kernel, &state, 4, 256));
  CHECK(bytes == 24 << 10);
  CHECK(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, 0, 0) ==
        CUDA_OCC_ERROR_INVALID_INPUT);
}

int main() {
  std::vector<int> values(kThreads), want(kThreads);
  for (int i = 0; i < kThreads; ++i) values[i] = i, want[i] = kThreads - 1 - (i < 32 ? (i + 2) % 32 : i);
  int* out = device_array<int>(kThreads);
  rotate<<<1, kThreads>>>(to_device(values), out);
  CHECK(to_host(out, kThreads) == want);

  single<<<1, 1>>>(out, 3);
  CHECK(to_host(out, 5) == std::vector<int>({4062, 132, 4, 4, 40}));
  CHECK(callFunctions(3) == 4062);
  checkOccupancy();
  return finish();
}
