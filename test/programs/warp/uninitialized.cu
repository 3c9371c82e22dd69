// Variables that only some threads set.
// also with: COCL_PROFILE=cpu COCL_PROFILE=portable
#include "check.h"

// A shuffle gives one lane's value to the others, in which the variable had none.
template <class T>
__global__ void claim(int* counter, T* claimed) {
  T slot;
  if (threadIdx.x % 32 == 0) slot = atomicAdd(counter, 1);
  claimed[threadIdx.x] = __shfl_sync(~0U, slot, 0);
}

template <class T>
void check() {
  int* counter = to_device(std::vector<int>{7});
  T* claimed = device_array<T>(32);
  claim<<<1, 32>>>(counter, claimed);
  CHECK(to_host(counter, 1)[0] == 8);
  CHECK(to_host(claimed, 32) == std::vector<T>(32, 7));
}

// The threads that set the variable agree on it, and keep it across a wait of the block or of the warp.
template <bool kShuffles>
__global__ void keep(const int* in, int* out, unsigned setters, unsigned readers) {
  __shared__ int cells[64];
  int kept;
  if (threadIdx.x < setters) kept = in[blockIdx.x];
  cells[threadIdx.x] = threadIdx.x;
  if (!kShuffles) __syncthreads();
  const int neighbour = kShuffles ? __shfl_xor_sync(~0U, threadIdx.x, 1) : cells[threadIdx.x ^ 1];
  // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): every reader is a setter.
  if (threadIdx.x < readers) out[threadIdx.x] = kept + neighbour;
}

template <bool kShuffles>
void checkKept() {
  int* out = device_array<int>(3);
  keep<kShuffles><<<1, 64>>>(to_device(std::vector<int>{70}), out, 5, 3);
  CHECK(to_host(out, 3) == std::vector<int>({71, 70, 73}));
}

int main() {
  checkKept<false>();
  checkKept<true>();
  check<unsigned>();
  check<float>();
  check<long long>();
  return finish();
}
