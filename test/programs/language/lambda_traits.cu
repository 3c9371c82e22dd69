// The __nv_is_extended_* traits give nvcc's answers, the same on both sides.
// flags: --extended-lambda
#include <cuda/std/type_traits>

#include "check.h"

enum Kind { kOther = 0, kDevice = 1, kHostDevice = 2, kDeviceWithReturnType = 5 };

template <class T>
constexpr int kKind =
    int(__nv_is_extended_device_lambda_closure_type(T)) + 2 * int(__nv_is_extended_host_device_lambda_closure_type(T)) +
    4 * int(__nv_is_extended_device_lambda_with_preserved_return_type(T));

#define LAMBDA [=] __host__ __device__

struct Functor {
  __device__ int operator()() const { return 0; }
};

__host__ __device__ void inHostDeviceFunction() {
  [[maybe_unused]] auto device = [] __device__ {};
  static_assert(kKind<decltype(device)> == kDevice);
}

__device__ void inDeviceFunction() {
  [[maybe_unused]] auto device = [] __device__ {};
  [[maybe_unused]] auto both = [] __host__ __device__ {};
  static_assert(kKind<decltype(device)> == kOther && kKind<decltype(both)> == kOther);
}

// libcu++ forbids host code to ask for a device lambda's return type, but a kernel may.
template <class Function>
__global__ void apply(int* out, Function function) {
  const typename cuda::std::invoke_result<Function, int>::type result = function(10);
  *out = result + kKind<Function>;
}

template <class Function>
int dispatch(Function function) {
  if constexpr (kKind<Function> == kOther) {
    return -function(10);
  } else {
    int* out = device_array<int>(1);
    apply<<<1, 1>>>(out, function);
    return to_host(out, 1)[0];
  }
}

template <class T>
void checkLambdasOf(T step) {
  CHECK(dispatch([=](int i) { return i + step; }) == -20);
  CHECK(dispatch([=] __host__(int i) { return i + step; }) == -20);
  CHECK(dispatch(LAMBDA(int i) { return i + step; }) == 20 + kHostDevice);
  CHECK(dispatch(LAMBDA(int i)->int { return i + step; }) == 20 + kHostDevice);
  CHECK(dispatch([=] __device__(int i) { return i + step; }) == 20 + kDevice);
  CHECK(dispatch([=] __device__(auto i) { return i + step; }) == 20 + kDevice);
  CHECK(dispatch([=] __device__(int i) -> T { return i + step; }) == 20 + kDeviceWithReturnType);
  CHECK(dispatch([=] __device__(int i) -> decltype(i) { return i + step; }) == 20 + kDevice);
}

int main() {
  [[maybe_unused]] auto device = [] __device__ { return 1; };
  [[maybe_unused]] auto generic = [] __device__(auto) -> int { return 1; };
  [[maybe_unused]] auto deduced = [] __device__() -> auto { return 1; };
  using Device = decltype(device);
  static_assert(kKind<Device> == kDevice && kKind<const Device> == kDevice);
  static_assert(kKind<decltype(generic)> == kDeviceWithReturnType && kKind<decltype(deduced)> == kDeviceWithReturnType);
  static_assert(kKind<Device&> + kKind<Device*> + kKind<Functor> + kKind<void> == kOther);
  checkLambdasOf(10);
  return finish();
}
