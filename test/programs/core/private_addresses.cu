// A pointer that is a thread's own variable or global memory, by a choice that all threads make alike. A driver that
// vectorises threads must not take such a pointer for the same in each.
// oclgrind:
#include "check.h"

constexpr int kThreads = 64;

struct Operand {
  const float* onDevice;
  float values[4];
};

__global__ void readParameter(Operand operand, int index, float* out) {
  const float* values = operand.onDevice ? operand.onDevice : operand.values;
  out[threadIdx.x] = values[index] * threadIdx.x;
}

__global__ void readLocal(const int* optional, int index, int* out) {
  int own[4];
  for (int i = 0; i < 4; ++i) own[i] = 10 * threadIdx.x + i;
  out[threadIdx.x] = (optional ? optional : own)[index];
}

__global__ void writeLocal(int* optional, int index, int* out) {
  int own[4] = {1, 2, 3, 4};
  (optional ? optional : own)[index] += threadIdx.x;
  out[threadIdx.x] = own[0] + own[1] + own[2] + own[3];
}

int main() {
  float* products = device_array<float>(kThreads);
  for (const float* onDevice : {static_cast<float*>(nullptr), to_device(std::vector<float>{5, 6, 7, 8})}) {
    readParameter<<<1, kThreads>>>({onDevice, {1, 2, 3, 4}}, 2, products);
    const auto got = to_host(products, kThreads);
    for (int t = 0; t < kThreads; ++t) CHECK(got[t] == (onDevice ? 7 : 3) * t);
  }

  int* out = device_array<int>(kThreads);
  readLocal<<<1, kThreads>>>(nullptr, 3, out);
  const auto read = to_host(out, kThreads);
  writeLocal<<<1, kThreads>>>(nullptr, 1, out);
  const auto written = to_host(out, kThreads);
  for (int t = 0; t < kThreads; ++t) {
    CHECK(read[t] == 10 * t + 3);
    CHECK(written[t] == 10 + t);
  }
  return finish();
}
