// Templates for both sides that call host code. Thrust keeps a dead call of its host version, to instantiate kernels.
#include <iostream>
#include <stdexcept>
#include <string>
#include "check.h"

#ifdef __CUDA_ARCH__
#define CAN_LAUNCH 0
#else
#define CAN_LAUNCH 1
#endif

namespace detail {

template <class T>
__global__ void store(T* to, T value) {
  *to = value;
}

template <class T>
__host__ bool launchStore(T* to, T value) {
  store<<<1, 1>>>(to, value);
  return true;
}

}  // namespace detail

template <class T>
__host__ __device__ bool assign(T* to, T value) {
  if (CAN_LAUNCH) return detail::launchStore(to, value);
  *to = value;
  return false;
}

struct OnDevice {
  __device__ static int checked(int number) { return number + 1; }
};

struct OnHost {
  static int countCall() {
    thread_local int calls = 0;
    return ++calls;
  }
  static int checked(int number) {
    std::cout << "checking " << number << '\n';
    countCall();
    if (number < 0) throw std::runtime_error("negative: " + std::to_string(number));
    return number + 2;
  }
};

// The same call is of device code in one instance, and of host code in the other.
template <class Side>
__host__ __device__ int checkLarge(int number) {
  return number > 100 ? Side::checked(number) : number;
}

__global__ void assignInKernel(int* to) { assign(to, 7); }
__global__ void checkBoth(int* to, int number) { *to = checkLarge<OnDevice>(200) + checkLarge<OnHost>(number); }

int main() {
  int* cells = device_array<int>(2);
  assignInKernel<<<1, 1>>>(cells);
  CHECK(assign(cells + 1, 9));
  CHECK(to_host(cells, 2) == std::vector<int>({7, 9}));

  CHECK(checkLarge<OnHost>(200) == 202);
  checkBoth<<<1, 1>>>(cells, 5);
  CHECK(to_host(cells, 1)[0] == 206);
  checkBoth<<<1, 1>>>(cells, 500);
  CHECK(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
  return finish();
}
