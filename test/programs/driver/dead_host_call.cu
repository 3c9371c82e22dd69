// Thrust's way of serving both sides: device code keeps a dead call of the host's version, to instantiate its kernels.
#include "check.h"

#ifdef __CUDA_ARCH__
#define CAN_LAUNCH 0
#else
#define CAN_LAUNCH 1
#endif

namespace library::detail {

template <class T>
__global__ void store(T* to, T value) {
  *to = value;
}

template <class T>
__host__ bool launchStore(T* to, T value) {
  store<<<1, 1>>>(to, value);
  return true;
}

}  // namespace library::detail

template <class T>
__host__ __device__ bool assign(T* to, T value) {
  if (CAN_LAUNCH) return library::detail::launchStore(to, value);
  *to = value;
  return false;
}

__global__ void assignInKernel(int* to) { assign(to, 7); }

int main() {
  int* cells = device_array<int>(2);
  assignInKernel<<<1, 1>>>(cells);
  CHECK(assign(cells + 1, 9));
  CHECK(to_host(cells, 2) == std::vector<int>({7, 9}));
  return finish();
}
