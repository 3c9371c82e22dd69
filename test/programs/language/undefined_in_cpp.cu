// What C++ leaves undefined but NVIDIA's hardware defines, and CUDA code relies on: casts out of range and long shifts.
// oclgrind:
#include <cstdint>

#include "check.h"

__global__ void casts(const float* in, long long* out) {
  const float value = in[threadIdx.x];
  out[2 * threadIdx.x] = static_cast<int>(value);
  out[2 * threadIdx.x + 1] = static_cast<unsigned>(value);
}

__global__ void shifts(const int* amounts, long long* out) {
  const int n = amounts[threadIdx.x];
  out += 4 * threadIdx.x;
  out[0] = (1u << n) - 1;
  out[1] = 0x80000000u >> n;
  out[2] = INT32_MIN >> n;
  out[3] = 1ull << 2 * n;
}

int main() {
  auto* integers = device_array<long long>(8);
  casts<<<1, 4>>>(to_device(std::vector<float>{-2.5f, 1e20f, -1e20f, NAN}), integers);
  CHECK((to_host(integers, 8) == std::vector<long long>{-2, 0, INT32_MAX, UINT32_MAX, INT32_MIN, 0, 0, 0}));

  shifts<<<1, 2>>>(to_device(std::vector<int>{31, 32}), integers);
  CHECK((to_host(integers, 8) == std::vector<long long>{INT32_MAX, 1, -1, 1ll << 62, UINT32_MAX, 0, -1, 0}));
  return finish();
}
