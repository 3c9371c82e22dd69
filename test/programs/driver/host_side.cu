// What the driver arranges in the host code of a CUDA source.
#include "check.h"

__managed__ int counters[3] = {1, 2, 3};

template <class Function>
__global__ void store(int* out, Function function) {
  *out = function();
}

__global__ void addToCounter(int amount) { counters[2] += amount; }

struct LaunchesEarly {
  LaunchesEarly() {
    addToCounter<<<1, 1>>>(10);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
  }
} launchesEarly;

int main(int count, char**) {
  CHECK(counters[2] == 13);
  *(count > 5 ? &counters[0] : &counters[2]) = 20;
  addToCounter<<<1, 1>>>(1);
  OK(cudaDeviceSynchronize());
  CHECK(counters[0] == 1 && counters[2] == 21);

  // On the host, this lambda takes the number that the first one below has on the device.
#ifndef __CUDA_ARCH__
  CHECK([] { return 1; }() == 1);
#endif
  int* out = device_array<int>(2);
  store<<<1, 1>>>(out, [] __device__() { return 5; });
  store<<<1, 1>>>(out + 1, [] __device__() { return 6; });
  CHECK((to_host(out, 2) == std::vector<int>{5, 6}));
  return finish();
}
