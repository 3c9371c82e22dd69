// One allocation may take most of a CPU device's memory, though its driver gives no buffer so large.
// flags: -lcublas
// environment: POCL_MEMORY_LIMIT=1
#include "check.h"

#include <cublas_v2.h>

constexpr int kCount = 64;

__global__ void count(float* values) { values[threadIdx.x] += static_cast<float>(threadIdx.x); }

int main() {
  size_t total = 0;
  OK(cudaMemGetInfo(nullptr, &total));
  const size_t floats = total / 4 * 3 / sizeof(float);
  float* first = nullptr;
  OK(cudaMalloc(&first, floats * sizeof(float)));
  float* last = first + floats - kCount;

  OK(cudaMemsetAsync(last, 0, kCount * sizeof(float)));
  count<<<1, kCount>>>(last);
  OK(cudaMemcpyAsync(first + 1, last, kCount * sizeof(float), cudaMemcpyDeviceToDevice));
  cublasHandle_t blas = nullptr;
  const float two = 2;
  const float one = 1;
  OK(cublasCreate(&blas));
  const std::vector<float> identity = {1, 0, 0, 1};
  OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, kCount / 2, 2, &two, to_device(identity), 2, first + 1, 2, &one,
                 last, 2));
  const std::vector<float> seen = to_host(last, kCount);
  for (int index = 0; index < kCount; ++index) CHECK(seen[index] == 3.0F * static_cast<float>(index));
  return finish();
}
