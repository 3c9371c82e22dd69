// A block whose private memory no device holds is refused at its launch, and the program goes on.
// also with: COCL_PROFILE=portable
#include "check.h"
constexpr int kCells = 1 << 20;

__device__ __noinline__ int recall(int step) {
  int cells[kCells];
  for (int i = 0; i < kCells; i += step) cells[i] = i;
  return cells[threadIdx.x % 2 * step];
}

__global__ void tooLarge(int* out, int step) { out[threadIdx.x] = recall(step); }
__global__ void small(int* out) { *out = 1; }

int main() {
  int* out = device_array<int>(1024);
  tooLarge<<<1, 1024>>>(out, 4096);
  CHECK(cudaGetLastError() != cudaSuccess);
  small<<<1, 1>>>(out);
  CHECK(to_host(out, 1)[0] == 1);
  return finish();
}
