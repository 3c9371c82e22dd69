// A thread that faults while it holds a lock does not leave the others waiting, in its own block or in another.
// also with: COCL_PROFILE=portable COCL_PROFILE=cpu
#include "check.h"

__device__ __noinline__ void acquire(int* lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
}

__global__ void count(int* lock, volatile int* total, int most) {
  acquire(lock);
  if (*total == most) __trap();
  *total = *total + 1;
  __threadfence();
  atomicExch(lock, 0);
  __syncthreads();
}

int main() {
  int* words = to_device(std::vector<int>(2));
  count<<<2, 40>>>(words, words + 1, 1000);
  CHECK(to_host(words, 2)[1] == 80);
  count<<<16, 40>>>(words, words + 1, 130);
  CHECK(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
  return finish();
}
