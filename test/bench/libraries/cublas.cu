// cuBLAS's products and triangular solve.
#include <cublas_v2.h>

#include "../harness.h"

using namespace bench;

namespace {

template <class T>
constexpr cudaDataType kTypeOf = CUDA_R_32F;
template <>
constexpr cudaDataType kTypeOf<double> = CUDA_R_64F;
template <>
constexpr cudaDataType kTypeOf<__half> = CUDA_R_16F;
template <>
constexpr cudaDataType kTypeOf<__nv_bfloat16> = CUDA_R_16BF;
template <>
constexpr cudaDataType kTypeOf<int8_t> = CUDA_R_8I;
template <>
constexpr cudaDataType kTypeOf<int> = CUDA_R_32I;

class Handle {
 public:
  explicit Handle(Run& run) { run.expect(cublasCreate(&handle_), CUBLAS_STATUS_SUCCESS); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { cublasDestroy(handle_); }
  operator cublasHandle_t() const { return handle_; }

 private:
  cublasHandle_t handle_ = nullptr;
};

// Matrix units draw less power on plain numbers, and then run faster, so the elements have random signs and digits.
template <class T>
std::vector<T> signedValues(size_t count, uint32_t seed) {
  const float range = std::is_integral_v<T> ? 200 : 2;
  return generate<T>(count, [=](size_t i) { return T((uniform(i, seed) - 0.5F) * range); });
}

struct Shape {
  int m;
  int n;
  int k;
  bool transposesA = false;
  int batches = 1;
  bool throughPointers = false;
};

template <class T>
std::vector<T*> pointersTo(const DeviceArray<T>& array, size_t step, int count) {
  return generate<T*>(count, [&](size_t i) { return array.data() + i * step; });
}

template <class In, class Out = In>
void timeProduct(Run& run, const Shape& shape, cublasComputeType_t compute, double tolerance) {
  using Scale = std::conditional_t<sizeof(Out) == 2, float, Out>;
  const int m = shape.m, n = shape.n, k = shape.k, count = shape.batches, lda = shape.transposesA ? k : m;
  const size_t aSize = size_t(m) * k, bSize = size_t(k) * n, cSize = size_t(m) * n;
  const auto a = signedValues<In>(aSize * count, 1), b = signedValues<In>(bSize * count, 2);
  const DeviceArray<In> left(a), right(b);
  const DeviceArray<Out> out(cSize * count);
  const DeviceArray<In*> lefts(pointersTo(left, aSize, count)), rights(pointersTo(right, bSize, count));
  const DeviceArray<Out*> outs(pointersTo(out, cSize, count));
  const Handle handle(run);
  const Scale one = 1, zero = 0;
  const cublasOperation_t op = shape.transposesA ? CUBLAS_OP_T : CUBLAS_OP_N;
  run.time([&] {
    if (shape.throughPointers) {
      cublasGemmBatchedEx(handle, op, CUBLAS_OP_N, m, n, k, &one, reinterpret_cast<void**>(lefts.data()), kTypeOf<In>,
                          lda, reinterpret_cast<void**>(rights.data()), kTypeOf<In>, k, &zero,
                          reinterpret_cast<void**>(outs.data()), kTypeOf<Out>, m, count, compute, CUBLAS_GEMM_DEFAULT);
    } else if (count > 1) {
      cublasGemmStridedBatchedEx(handle, op, CUBLAS_OP_N, m, n, k, &one, left.data(), kTypeOf<In>, lda, aSize,
                                 right.data(), kTypeOf<In>, k, bSize, &zero, out.data(), kTypeOf<Out>, m, cSize, count,
                                 compute, CUBLAS_GEMM_DEFAULT);
    } else {
      cublasGemmEx(handle, op, CUBLAS_OP_N, m, n, k, &one, left.data(), kTypeOf<In>, lda, right.data(), kTypeOf<In>, k,
                   &zero, out.data(), kTypeOf<Out>, m, compute, CUBLAS_GEMM_DEFAULT);
    }
  });

  const std::vector<Out> c = out.read();
  for (const size_t index : samples(static_cast<int>(c.size()), 256)) {
    const size_t batch = index / cSize, i = index % m, j = index % cSize / m;
    double sum = 0;
    for (size_t p = 0; p < size_t(k); ++p)
      sum +=
          double(a[batch * aSize + (shape.transposesA ? i * k + p : p * m + i)]) * double(b[batch * bSize + j * k + p]);
    run.expect(double(c[index]), sum, tolerance);
  }
}

Shape square(const Run& run, int side) {
  const int n = run.size(side, 1024, 64);
  return {n, n, n};
}

// The weights of a language model's widest layer, by a number of tokens.
Shape layer(const Run& run, int tokens) { return {run.size(4096, 1024, 64), tokens, run.size(14336, 3584, 64), true}; }

Shape batchOfSmall(const Run& run, bool throughPointers) {
  return {64, 64, 64, false, run.size(4096, 256, 3), throughPointers};
}

}  // namespace

BENCHMARK(gemm_half_4096, Library) { timeProduct<__half>(run, square(run, 4096), CUBLAS_COMPUTE_32F, 4e-3); }
BENCHMARK(gemm_bf16_4096, Library) { timeProduct<__nv_bfloat16>(run, square(run, 4096), CUBLAS_COMPUTE_32F, 2e-2); }
BENCHMARK(gemm_half_1024, Library) { timeProduct<__half>(run, square(run, 1024), CUBLAS_COMPUTE_32F, 4e-3); }
BENCHMARK(gemm_half_layer_512, Library) { timeProduct<__half>(run, layer(run, 512), CUBLAS_COMPUTE_32F, 4e-2); }
BENCHMARK(gemm_bf16_layer_512, Library) { timeProduct<__nv_bfloat16>(run, layer(run, 512), CUBLAS_COMPUTE_32F, 0.2); }
BENCHMARK(gemm_half_layer_16, Library) { timeProduct<__half>(run, layer(run, 16), CUBLAS_COMPUTE_32F, 4e-2); }
BENCHMARK(gemm_tf32_4096, Library) { timeProduct<float>(run, square(run, 4096), CUBLAS_COMPUTE_32F_FAST_TF32, 5e-2); }
BENCHMARK(gemm_int8_layer_512, Library) { timeProduct<int8_t, int>(run, layer(run, 512), CUBLAS_COMPUTE_32I, 0); }
BENCHMARK(sgemm_1024, Library) { timeProduct<float>(run, square(run, 1024), CUBLAS_COMPUTE_32F, 2e-4); }
BENCHMARK(sgemm_4096, Library) { timeProduct<float>(run, square(run, 4096), CUBLAS_COMPUTE_32F, 2e-4); }
BENCHMARK(sgemm_layer_16, Library) { timeProduct<float>(run, layer(run, 16), CUBLAS_COMPUTE_32F, 1e-3); }
BENCHMARK(sgemm_batch_64, Library) { timeProduct<float>(run, batchOfSmall(run, false), CUBLAS_COMPUTE_32F, 1e-5); }
BENCHMARK(sgemm_batch_64_pointers, Library) {
  timeProduct<float>(run, batchOfSmall(run, true), CUBLAS_COMPUTE_32F, 1e-5);
}
BENCHMARK(dgemm_4096, Library) { timeProduct<double>(run, square(run, 4096), CUBLAS_COMPUTE_64F, 1e-11); }

BENCHMARK(strsm_4096, Library) {
  const size_t n = run.size(4096, 1024, 160);
  std::vector<float> a = signedValues<float>(n * n, 1);
  for (size_t i = 0; i < n * n; ++i) a[i] = i % (n + 1) == 0 ? 1.5F + a[i] / 2 : a[i] / n;
  const std::vector<float> b = signedValues<float>(n * n, 2);
  const DeviceArray<float> triangle(a), sides(b), solution(n * n);
  const Handle handle(run);
  const float one = 1;
  run.time([&] {
    cudaMemcpyAsync(solution.data(), sides.data(), sides.bytes(), cudaMemcpyDeviceToDevice);
    cublasStrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, n, n, &one,
                triangle.data(), n, solution.data(), n);
  });
  const std::vector<float> x = solution.read();
  for (const size_t index : samples(static_cast<int>(n * n), 256)) {
    double sum = 0;
    for (size_t p = 0; p <= index % n; ++p) sum += double{a[p * n + index % n]} * x[index / n * n + p];
    run.expect(sum, b[index], 1e-4);
  }
}
