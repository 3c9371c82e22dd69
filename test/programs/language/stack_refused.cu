// A block with 4 GiB of private memory is refused at its launch, unless the driver can run it, and the program goes on.
// also with: COCL_PROFILE=portable
#include "check.h"
constexpr int kCells = 1 << 20;

__device__ __noinline__ int recall(int step) {
  int cells[kCells];
  for (int i = 0; i < kCells; i += step) cells[i] = i + threadIdx.x;
  return cells[threadIdx.x % 2 * step];
}

__global__ void tooLarge(int* out, int step) { out[threadIdx.x] = recall(step); }
__global__ void small(int* out) { *out = 1; }

int main() {
  int* out = device_array<int>(1024);
  tooLarge<<<1, 1024>>>(out, 4096);
  if (cudaGetLastError() == cudaSuccess) {
    const auto recalled = to_host(out, 1024);
    for (int thread = 0; thread < 1024; ++thread) CHECK(recalled[thread] == thread % 2 * 4096 + thread);
  }
  small<<<1, 1>>>(out);
  CHECK(to_host(out, 1)[0] == 1);
  return finish();
}
