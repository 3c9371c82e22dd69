// cuBLAS's SGEMM on a CPU, by turns with OpenBLAS's on the same cores. The argument is the matrices' order.
// flags: -lcublas -lopenblas
#include <cublas_v2.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

extern "C" void sgemm_(const char* transa, const char* transb, const int* m, const int* n, const int* k,
                       const float* alpha, const float* a, const int* lda, const float* b, const int* ldb,
                       const float* beta, float* c, const int* ldc);
extern "C" const char* openblas_get_corename();

// The pause lets the other library's threads stop spinning.
template <class Work>
static double leastSeconds(const Work& work) {
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  double least = INFINITY;
  for (int run = 0; run < 10; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 1024;
  const size_t count = size_t(n) * n;
  // Small integers, so that both results are exact.
  std::vector<float> factors(2 * count), theirs(count), ours(count);
  for (size_t i = 0; i < factors.size(); ++i) factors[i] = static_cast<float>(i * i % 7) - 2;
  float* memory = nullptr;
  cublasHandle_t handle = nullptr;
  if (cudaMalloc(&memory, 3 * count * sizeof(float)) != cudaSuccess || cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
    return 2;
  cudaMemcpy(memory, factors.data(), 2 * count * sizeof(float), cudaMemcpyHostToDevice);

  const float one = 1, zero = 0;
  double cocl = INFINITY, openblas = INFINITY;
  for (int turn = 0; turn < 5; ++turn) {
    cocl = std::min(cocl, leastSeconds([&] {
                      cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, memory, n, memory + count, n, &zero,
                                  memory + 2 * count, n);
                      cudaDeviceSynchronize();
                    }));
    openblas = std::min(openblas, leastSeconds([&] {
                          sgemm_("N", "N", &n, &n, &n, &one, factors.data(), &n, factors.data() + count, &n, &zero,
                                 theirs.data(), &n);
                        }));
  }
  cudaMemcpy(ours.data(), memory + 2 * count, count * sizeof(float), cudaMemcpyDeviceToHost);
  std::printf("cocl %.2f ms, OpenBLAS (%s) %.2f ms, ratio %.2f, results %s\n", cocl * 1e3, openblas_get_corename(),
              openblas * 1e3, cocl / openblas, ours == theirs ? "agree" : "DIFFER");
  return ours == theirs ? 0 : 1;
}
