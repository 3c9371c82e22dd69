// One kernel gets ever more dynamic shared memory, with and without launch bounds.
#include "check.h"

constexpr int kThreads = 64;

__device__ void reverseThrough(int count, int* wrong) {
  extern __shared__ int cells[];
  for (int i = threadIdx.x; i < count; i += kThreads) cells[i] = i + 1;
  __syncthreads();
  for (int i = threadIdx.x; i < count; i += kThreads) {
    if (__shfl_xor_sync(~0U, cells[count - 1 - i], 1) != count - (i ^ 1)) *wrong = 1;
  }
}

__global__ void unbounded(int count, int* wrong) { reverseThrough(count, wrong); }
__global__ void __launch_bounds__(kThreads) bounded(int count, int* wrong) { reverseThrough(count, wrong); }

int main() {
  for (auto kernel : {unbounded, bounded}) {
    for (int count : {64, 6144, 256}) {
      int* wrong = to_device(std::vector<int>{0});
      kernel<<<4, kThreads, count * sizeof(int)>>>(count, wrong);
      CHECK(to_host(wrong, 1)[0] == 0);
    }
  }
  return finish();
}
