// A grid with more threads than the driver can count runs in parts. A cooperative one is refused unless all its blocks
// are sure to run at once.
// layer: global-size=16777216
// layer: intel-gpu
#include <cuda.h>

#include "check.h"
#include "layer.h"

__global__ void markBlocks(unsigned* marks) {
  if (threadIdx.x == blockDim.x - 1) marks[blockIdx.y * gridDim.x + blockIdx.x] = blockIdx.x + blockIdx.y + gridDim.x;
}

void checkWideGrid() {
  const dim3 grid(600000, 2);
  unsigned* marks = device_array<unsigned>(grid.x * grid.y);
  markBlocks<<<grid, 32>>>(marks);
  const std::vector<unsigned> marked = to_host(marks, grid.x * grid.y);
  for (unsigned block = 0; block < marked.size(); ++block)
    CHECK(marked[block] == block % grid.x + block / grid.x + grid.x);
}

void checkCooperativeGrid() {
  constexpr int kThreads = 64;
  int multiprocessors = 0, onEach = 0, withSharedMemory = 0;
  OK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&onEach, markBlocks, kThreads, 0));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&withSharedMemory, markBlocks, kThreads, 40 << 10));
  if (layerHas("intel-gpu")) CHECK(multiprocessors == 32 && onEach == 4 && withSharedMemory == 1);

  const unsigned most = multiprocessors * onEach;
  unsigned* marks = device_array<unsigned>(most + 1);
  void* arguments[] = {static_cast<void*>(&marks)};
  void* kernel = reinterpret_cast<void*>(markBlocks);
  CHECK(cudaLaunchCooperativeKernel(kernel, most + 1, kThreads, arguments) == cudaErrorCooperativeLaunchTooLarge);
  cudaLaunchAttribute attribute{};
  attribute.id = cudaLaunchAttributeCooperative;
  attribute.val.cooperative = 1;
  const cudaLaunchConfig_t config{most + 1, kThreads, 0, nullptr, &attribute, 1};
  CHECK(cudaLaunchKernelExC(&config, kernel, arguments) == cudaErrorCooperativeLaunchTooLarge);
  cudaFunction_t function = nullptr;
  OK(cudaGetFuncBySymbol(&function, kernel));
  CHECK(cuLaunchCooperativeKernel(function, most + 1, 1, 1, kThreads, 1, 1, 0, nullptr, arguments) ==
        CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);
  cudaGetLastError();
  OK(cudaLaunchCooperativeKernel(kernel, most, kThreads, arguments));
  CHECK(to_host(marks, most)[most - 1] == 2 * most - 1);
}

__global__ void awaitAll(unsigned* arrived) {
  if (threadIdx.x != 0) return;
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) {
  }
}

// Even a CPU has room for many small blocks that are independent. The count for those that wait must hold.
void checkSmallBlocks() {
  int multiprocessors = 0, independent = 0, waiting = 0;
  OK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&independent, markBlocks, 10, 0));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&waiting, awaitAll, 10, 0));
  // A layer's multiprocessors are only claimed.
  if (std::getenv("COCL_LAYER") != nullptr) return;
  CHECK(multiprocessors * independent >= 16);
  unsigned* arrived = to_device(std::vector<unsigned>{0});
  void* arguments[] = {static_cast<void*>(&arrived)};
  OK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(awaitAll), multiprocessors * waiting, 10, arguments));
  CHECK(to_host(arrived, 1)[0] == static_cast<unsigned>(multiprocessors * waiting));
}

int main() {
  checkWideGrid();
  checkCooperativeGrid();
  checkSmallBlocks();
  return finish();
}
