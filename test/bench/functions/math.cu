// Times each common math function in float and in double, in a loop that it bounds. The same source builds with nvcc.
// Arguments choose the functions whose names contain one of them.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// F(name, call, the range of x); y goes from 0.5 to 3.5, and n is 5.
#define FUNCTIONS(F)                       \
  F(loop_alone, x, 0, 1)                   \
  F(pow, pow(x, y), 0.1, 10)               \
  F(pow_int, pow(x, n), 0.1, 10)           \
  F(pow_2, pow(x, T(2)), -10, 10)          \
  F(pow_3, pow(x, T(3)), -10, 10)          \
  F(pow_1_5, pow(x, T(1.5)), 0.1, 10)      \
  F(pow_2_4, pow(x, T(2.4)), 0.1, 10)      \
  F(pow_of_10000, pow(T(10000), x), -1, 1) \
  F(sin, sin(x), -20, 20)                  \
  F(cos, cos(x), -20, 20)                  \
  F(sin_and_cos, sin(x) * cos(x), -20, 20) \
  F(sincos, productOfSincos(x), -20, 20)   \
  F(sinpi, sinpi(x), -4, 4)                \
  F(sincospi, productOfSincospi(x), -4, 4) \
  F(tan, tan(x), -20, 20)                  \
  F(exp, exp(x), -10, 10)                  \
  F(exp2, exp2(x), -10, 10)                \
  F(exp10, exp10(x), -5, 5)                \
  F(expm1, expm1(x), -2, 2)                \
  F(log, log(x), 0.1, 10)                  \
  F(log2, log2(x), 0.1, 10)                \
  F(log10, log10(x), 0.1, 10)              \
  F(log1p, log1p(x), -0.5, 3)              \
  F(sinh, sinh(x), -4, 4)                  \
  F(cosh, cosh(x), -4, 4)                  \
  F(tanh, tanh(x), -4, 4)                  \
  F(atan, atan(x), -4, 4)                  \
  F(atan2, atan2(y, x), -4, 4)             \
  F(asin, asin(x), -0.99, 0.99)            \
  F(acos, acos(x), -0.99, 0.99)            \
  F(erf, erf(x), -3, 3)                    \
  F(erfc, erfc(x), -3, 3)                  \
  F(normcdf, normcdf(x), -4, 4)            \
  F(sqrt, sqrt(x), 0.1, 10)                \
  F(rsqrt, rsqrt(x), 0.1, 10)              \
  F(cbrt, cbrt(x), -10, 10)                \
  F(hypot, hypot(x, y), -4, 4)             \
  F(fmod, fmod(x, y), -100, 100)

constexpr int kThreads = 256;
constexpr int kSteps = 256;

void require(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
  std::exit(1);
}

template <class T>
__device__ T productOfSincos(T x) {
  T sine, cosine;
  sincos(x, &sine, &cosine);
  return sine * cosine;
}

template <class T>
__device__ T productOfSincospi(T x) {
  T sine, cosine;
  sincospi(x, &sine, &cosine);
  return sine * cosine;
}

// The lanes of a warp are spread over the whole range, as unsorted data would be.
#define KERNEL(name, call, ...)                                                                                \
  template <class T>                                                                                           \
  __global__ void sum_##name(T* sums, T low, T width, int steps, [[maybe_unused]] int n) {                     \
    const T stride = width / 32 / steps;                                                                       \
    T x = low + width / 32 * (threadIdx.x % 32), y = T(0.5) + threadIdx.x / T(128), sum = 0;                   \
    _Pragma("unroll 1") for (int step = 0; step < steps; ++step, x += stride, y += T(1) / kSteps) sum += call; \
    sums[blockIdx.x * blockDim.x + threadIdx.x] = sum;                                                         \
  }
FUNCTIONS(KERNEL)

template <class T>
void measure(const char* name, void (*kernel)(T*, T, T, int, int), double low, double high, int blocks) {
  T* sums = nullptr;
  require(cudaMalloc(&sums, sizeof(T) * blocks * kThreads));
  cudaEvent_t start, end;
  require(cudaEventCreate(&start));
  require(cudaEventCreate(&end));
  float best = INFINITY;
  for (int launch = 0; launch < 6; ++launch) {
    require(cudaEventRecord(start));
    kernel<<<blocks, kThreads>>>(sums, T(low), T(high - low), kSteps, 5);
    require(cudaEventRecord(end));
    require(cudaEventSynchronize(end));
    float milliseconds = 0;
    require(cudaEventElapsedTime(&milliseconds, start, end));
    if (launch > 0) best = std::min(best, milliseconds);
  }
  T sum = 0;
  require(cudaMemcpy(&sum, sums + 5, sizeof sum, cudaMemcpyDeviceToHost));
  std::printf("%-14s %-6s %9.1f us   sum %.6g\n", name, sizeof(T) == 4 ? "float" : "double", best * 1000, double(sum));
  require(cudaEventDestroy(start));
  require(cudaEventDestroy(end));
  require(cudaFree(sums));
}

int main(int argc, char** argv) {
  int multiprocessors = 0;
  require(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  const auto isChosen = [&](const char* name) {
    return argc == 1 || std::any_of(argv + 1, argv + argc, [&](const char* part) { return std::strstr(name, part); });
  };
#define MEASURE(name, call, low, high)                                   \
  if (isChosen(#name)) {                                                 \
    measure<float>(#name, sum_##name, low, high, 48 * multiprocessors);  \
    measure<double>(#name, sum_##name, low, high, 48 * multiprocessors); \
  }
  FUNCTIONS(MEASURE)
}
