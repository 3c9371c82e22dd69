// One lane sets a variable, and a shuffle gives it to the others, in which it had no value.
#include "check.h"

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

int main() {
  check<unsigned>();
  check<float>();
  check<long long>();
  return finish();
}
