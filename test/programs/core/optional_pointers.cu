// A restrict pointer is null only if the launch made it so, however the kernel asks.
// also with: COCL_SPECIALIZE=always
#include "check.h"

__noinline__ __device__ int firstOr(const int* values, int otherwise) { return values ? *values : otherwise; }

__global__ void ask(int* __restrict__ answers, const int* __restrict__ tested, const int* __restrict__ chosen,
                    const int* __restrict__ converted, const int* __restrict__ passed, int choice) {
  answers[0] = tested ? tested[1] : -1;
  const int* either = choice != 0 ? chosen + threadIdx.x : nullptr;
  for (int round = 1; round < choice; ++round) either = either ? either + 1 : either;
  answers[1] = either ? *either : -1;
  answers[2] = reinterpret_cast<uintptr_t>(converted) != 0 ? *converted : -1;
  answers[3] = firstOr(passed, -1);
}

int main() {
  int* answers = device_array<int>(4);
  const auto values = [] { return to_device(std::vector{5, 6}); };
  ask<<<1, 1>>>(answers, values(), values(), values(), values(), 2);
  CHECK(to_host(answers, 4) == std::vector({6, 6, 5, 5}));
  ask<<<1, 1>>>(answers, nullptr, nullptr, nullptr, nullptr, 0);
  CHECK(to_host(answers, 4) == std::vector(4, -1));
  return finish();
}
