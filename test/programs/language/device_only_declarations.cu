// Templates of device code may use declarations that the host side does not see.
// flags: -Werror all-warnings
#include "../check.h"

template <class T>
struct Scale;

#ifdef __CUDA_ARCH__
__device__ long long atomicAdd(long long* address, long long value) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(address), static_cast<unsigned long long>(value));
}
template <>
struct Scale<long long> {
  static constexpr int value = 10;
};
#endif

template <class T>
__host__ __device__ T scaled(T value) {
  return value * Scale<T>::value;
}

template <class T>
struct Counter {
  __device__ Counter() {}
  __device__ void add(T value) { atomicAdd(&total, value); }
  T total;
};
__device__ Counter<long long> counter;

namespace kernels {

template <class T>
__global__ void add(T* sum, T value) {
  atomicAdd(sum, value);
}
template <class T>
__global__ void addScaled(T* sum, T value) {
  atomicAdd(sum, scaled(value));
}
template __global__ void add<int>(int*, int);

__global__ void count(long long value) { counter.add(scaled(value)); }

}  // namespace kernels

static __global__ void addCount(long long* sum) { *sum += counter.total; }

int main() {
  long long* sum = to_device(std::vector<long long>{0});
  kernels::add<<<1, 4>>>(sum, 1LL);
  kernels::addScaled<<<1, 3>>>(sum, 1LL);
  kernels::count<<<1, 2>>>(10);
  addCount<<<1, 1>>>(sum);
  CHECK(to_host(sum, 1)[0] == 234);

  int* narrow = to_device(std::vector<int>{0});
  kernels::add<<<1, 4>>>(narrow, 2);
  CHECK(to_host(narrow, 1)[0] == 8);
  return finish();
}
