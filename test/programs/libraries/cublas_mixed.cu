// Narrow types in cuBLAS, cuBLASLt with its epilogues, and what surrounds the routines: graphs, transfers, errors.
// flags: -lcublas -lcublasLt
#include <cublasLt.h>
#include <cublasXt.h>

#include <algorithm>

#include "cublas_check.h"

// NVIDIA's library wants multiples of 16 for the narrowest types.
constexpr int m = 48, n = 32, k = 16;

void check_gemm_ex(cudaDataType in, cudaDataType out, cudaDataType scale, cublasComputeType_t compute, int size = 0) {
  const Dense a = random_matrix(k + size, m + size), b = random_matrix(k + size, n + size);
  const Dense c = random_matrix(m + size, n + size), want = 2.0 * (op(T, a) * b) + -1.0 * c;
  const Array dc(c.values, out);
  OK(cublasGemmEx(blas, T, N, c.rows, c.columns, a.rows, scalar(2, scale), Array(a.values, in), in, a.rows,
                  Array(b.values, in), in, b.rows, scalar(-1, scale), dc, out, c.rows, compute, CUBLAS_GEMM_DEFAULT));
  CHECK(dc.holds(want.values));
}

void test_narrow_types() {
  check_gemm_ex(CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  check_gemm_ex(CUDA_R_16F, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  check_gemm_ex(CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  check_gemm_ex(CUDA_R_8I, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  check_gemm_ex(CUDA_R_8I, CUDA_R_32I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  if (exhaustive) check_gemm_ex(CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F, 256);

  const cudaDataType half = CUDA_R_16F;
  const Dense a = random_matrix(m, k), b = random_matrix(k, 2 * n);
  const Array da(a.values, half), db(b.values, half), dc(Numbers(2 * m * n, kPoison), half);
  OK(cublasHgemmStridedBatched(blas, N, N, m, n, k, scalar(1, half), da, m, 0, db, k, k * n, scalar(0, half), dc, m,
                               m * n, 2));
  CHECK(dc.holds((a * b).values));
  OK(cublasGemmEx(blas, N, N, m, 2 * n, k, scalar(1), da, half, m, db, half, k, scalar(1), dc, half, m, CUDA_R_32F,
                  CUBLAS_GEMM_DEFAULT_TENSOR_OP));
  CHECK(dc.holds((2.0 * a * b).values));
  if (!exhaustive) return;

  const Batch left({a.values}, half), right({b.values}, half), out({Numbers(2 * m * n)});
  OK(cublasGemmBatchedEx(blas, N, N, m, 2 * n, k, scalar(1), left, half, m, right, half, k, scalar(0), out, CUDA_R_32F,
                         m, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  CHECK(out[0].holds((a * b).values));
  const Dense x = random_matrix(100), y = random_matrix(100);
  const Array dx(x.values, half), dy(y.values, half), result = scalar(0, half);
  OK(cublasScalEx(blas, 100, scalar(2), CUDA_R_32F, dx, half, 1, CUDA_R_32F));
  OK(cublasAxpyEx(blas, 100, scalar(-1), CUDA_R_32F, dx, half, 1, dy, half, 1, CUDA_R_32F));
  OK(cublasDotEx(blas, 100, dx, half, 1, dy, half, 1, result, half, CUDA_R_32F));
  CHECK(result.holds((2.0 * op(T, x) * (y + -2.0 * x)).values));
  OK(cublasNrm2Ex(blas, 100, dx, half, 1, result, half, CUDA_R_32F));
  CHECK(result.holds({2.0 * std::sqrt((op(T, x) * x)(0))}));
}

// d = alpha a^T b + beta c
struct Matmul {
  explicit Matmul(cudaDataType input, cudaDataType output) : in(input), out(output) {
    OK(cublasLtMatmulDescCreate(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    set(CUBLASLT_MATMUL_DESC_TRANSA, T);
    OK(cublasLtMatrixLayoutInit(&a_layout, in, k, m, k));
    OK(cublasLtMatrixLayoutInit(&b_layout, in, k, n, k));
    OK(cublasLtMatrixLayoutInit(&c_layout, out, m, n, m));
  }
  Matmul(const Matmul&) = delete;
  ~Matmul() { OK(cublasLtMatmulDescDestroy(operation)); }

  template <class Value>
  void set(cublasLtMatmulDescAttributes_t attribute, Value value) {
    OK(cublasLtMatmulDescSetAttribute(operation, attribute, &value, sizeof(Value)));
  }

  bool gives(cublasLtEpilogue_t epilogue, const Dense& want, const Array& alpha = scalar(0.125), float beta = 0) {
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    auto* const handle = reinterpret_cast<cublasLtHandle_t>(blas);
    cublasLtMatmulPreferenceOpaque_t preference;
    const size_t bytes = 1 << 22;
    OK(cublasLtMatmulPreferenceInit(&preference));
    OK(cublasLtMatmulPreferenceSetAttribute(&preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &bytes,
                                            sizeof bytes));
    static char* const workspace = device_array<char>(bytes);
    cublasLtMatmulHeuristicResult_t found;
    int count = 0;
    OK(cublasLtMatmulAlgoGetHeuristic(handle, operation, &a_layout, &b_layout, &c_layout, &c_layout, &preference, 1,
                                      &found, &count));
    const Array d(Numbers(m * n, out == CUDA_R_8I ? 99 : kPoison), out);
    OK(cublasLtMatmul(handle, operation, alpha, Array(a.values, in), &a_layout, Array(b.values, in), &b_layout, &beta,
                      Array(c.values, out), &c_layout, d, &c_layout, &found.algo, workspace, bytes, nullptr));
    return count == 1 && d.holds(want.values);
  }

  cudaDataType in;
  cudaDataType out;
  const Dense a = random_matrix(k, m), b = random_matrix(k, n), c = random_matrix(m, n);
  const Dense product = 0.125 * op(T, a) * b;
  cublasLtMatmulDesc_t operation = nullptr;
  cublasLtMatrixLayoutOpaque_t a_layout, b_layout, c_layout;
};

double gelu(double x) { return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }
Dense ones(int rows) {
  return {rows, 1, [](int, int) { return 1; }};
}

void test_epilogues(cudaDataType type) {
  Matmul matmul(type, type);
  const Dense bias = random_matrix(m), biased = matmul.product + bias * op(T, ones(n));
  const auto each = [&](auto function) {
    return Dense(m, n, [&](int i, int j) { return function(biased(i, j).real(), matmul.product(i, j).real()); });
  };
  CHECK(matmul.gives(CUBLASLT_EPILOGUE_DEFAULT, matmul.product + 2.0 * matmul.c, scalar(0.125), 2));

  const Array dbias(bias.values, type), aux(Numbers(m * n), type), mask(Numbers(128 * n / 8), CUDA_R_8I);
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER, dbias);
  CHECK(matmul.gives(CUBLASLT_EPILOGUE_BIAS, biased + matmul.c, scalar(0.125), 1));
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, mask);
  matmul.set<int64_t>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, 128);
  // The offset keeps every input off zero, where the gradient is a matter of taste.
  const Array shifted((bias + 0.0625 * ones(m)).values, type);
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER, shifted);
  CHECK(matmul.gives(CUBLASLT_EPILOGUE_RELU_AUX_BIAS, each([](double x, double) { return std::fmax(x + 0.0625, 0); })));
  const Dense masked = each([](double x, double incoming) { return x >= 0 ? incoming : 0; });
  CHECK(matmul.gives(CUBLASLT_EPILOGUE_DRELU_BGRAD, masked) && shifted.holds((masked * ones(n)).values));

  matmul.set<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER, dbias);
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux);
  matmul.set<int64_t>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, m);
  CHECK(matmul.gives(CUBLASLT_EPILOGUE_GELU_AUX_BIAS, each([](double x, double) { return gelu(x); })));
  CHECK(aux.holds(biased.values));
  const auto backwards = [](double x, double incoming) { return incoming * (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6; };
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER, nullptr);
  CHECK(matmul.gives(CUBLASLT_EPILOGUE_DGELU, each(backwards)));

#ifdef __COCL__  // NVIDIA's library has these two only for other transpositions.
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER, dbias);
  CHECK(matmul.gives(CUBLASLT_EPILOGUE_BGRADA, matmul.product) && dbias.holds((op(T, matmul.a) * ones(k)).values));
  const Array sums(Numbers(n), type);
  matmul.set<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER, sums);
  CHECK(matmul.gives(CUBLASLT_EPILOGUE_BGRADB, matmul.product) && sums.holds((op(T, matmul.b) * ones(k)).values));
#endif
}

void test_scales_and_orders() {
  Matmul fp8(CUDA_R_8F_E4M3, CUDA_R_16BF);
  const Array two({2}), four({4});
  fp8.set<void*>(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, two);
  fp8.set<void*>(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, four);
  CHECK(fp8.gives(CUBLASLT_EPILOGUE_DEFAULT, 8.0 * fp8.product));

  if (exhaustive) {
    const Array largest({0}), narrow(Numbers(m * n), CUDA_R_8F_E4M3);
    cublasLtMatrixLayoutOpaque_t layout;
    OK(cublasLtMatrixLayoutInit(&layout, CUDA_R_8F_E4M3, m, n, m));
    const Array half({0.5});
    fp8.set<void*>(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, half);
    fp8.set<void*>(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, largest);
    OK(cublasLtMatmul(reinterpret_cast<cublasLtHandle_t>(blas), fp8.operation, scalar(1), Array(fp8.a.values, fp8.in),
                      &fp8.a_layout, Array(fp8.b.values, fp8.in), &fp8.b_layout, scalar(0), nullptr, &fp8.c_layout,
                      narrow, &layout, nullptr, nullptr, 0, nullptr));
    double want = 0;
    for (const Number& value : fp8.product.values) want = std::fmax(want, 64 * std::abs(value));
    CHECK(largest.holds({want}) && narrow.holds(Array((32.0 * fp8.product).values, CUDA_R_8F_E4M3).read()));
  }

  Matmul int8(CUDA_R_8I, CUDA_R_8I);
  int8.set(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, CUBLAS_COMPUTE_32I);
  const Dense saturated(m, n, [&](int i, int j) { return std::clamp(32 * int8.product(i, j).real(), -128.0, 127.0); });
  CHECK(int8.gives(CUBLASLT_EPILOGUE_DEFAULT, saturated, scalar(4)));

  Matmul plain(CUDA_R_16F, CUDA_R_16F);
  const int32_t by_rows = CUBLASLT_ORDER_ROW;
  cublasLtMatrixLayoutOpaque_t row_major;
  OK(cublasLtMatrixLayoutInit(&row_major, CUDA_R_16F, m, n, n));
  OK(cublasLtMatrixLayoutSetAttribute(&row_major, CUBLASLT_MATRIX_LAYOUT_ORDER, &by_rows, sizeof by_rows));
  cublasLtMatrixTransformDescOpaque_t transform;
  OK(cublasLtMatrixTransformDescInit(&transform, CUDA_R_32F));
  const Array turned(Numbers(m * n), CUDA_R_16F);
  OK(cublasLtMatrixTransform(reinterpret_cast<cublasLtHandle_t>(blas), &transform, scalar(2),
                             Array(plain.c.values, CUDA_R_16F), &plain.c_layout, scalar(0), nullptr, nullptr, turned,
                             &row_major, nullptr));
  CHECK(turned.holds(op(T, 2.0 * plain.c).values));
  plain.c_layout = row_major;
  CHECK(plain.gives(CUBLASLT_EPILOGUE_DEFAULT, op(T, plain.product)));

#ifdef __COCL__  // NVIDIA's library refuses this for halves.
  Matmul by_row(CUDA_R_16F, CUDA_R_16F);
  const Dense alphas = random_matrix(m);
  by_row.set(CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO);
  const Dense want(m, n, [&](int i, int j) { return 8.0 * alphas(i) * by_row.product(i, j); });
  CHECK(by_row.gives(CUBLASLT_EPILOGUE_DEFAULT, want, Array(alphas.values)));
#endif
}

// A graph reads a scalar on the device at each launch, and has scratch memory of its own.
void test_graph_on_managed_memory() {
  const int size = exhaustive ? 256 : m, count = size * size;
  float* memory = nullptr;
  OK(cudaMallocManaged(&memory, (2 * count + 2) * sizeof(float)));
  float *a = memory, *c = a + count, *alpha = c + count, *beta = alpha + 1;
  std::fill(memory, beta + 1, 1);
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  OK(cudaStreamCreate(&stream));
  OK(cublasSetStream(blas, stream));
  OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cublasSsyrk(blas, kLower, N, size, size, alpha, a, size, beta, c, size));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  for (const float factor : {1, 2}) {
    *alpha = factor;
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaStreamSynchronize(stream));
  }
  CHECK(c[1] == 1 + 3 * size && c[count - 1] == c[1] && c[size] == 1);
  OK(cublasSetStream(blas, nullptr));
  OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));
}

void test_host_matrices() {
  const Dense a = random_matrix(k, m), b = random_matrix(k, n), c = random_matrix(m, n);
  const Array ha(a.stored(), tested, Array::kHost), hc(c.stored(), tested, Array::kHost), db(Numbers(k * n));
  OK(cublasSetMatrix(k, n, sizeof(float), Array(b.stored(), tested, Array::kHost), b.ld(), db, k));
  const Array row(Numbers(2 * n - 1, kPoison), tested, Array::kHost);
  OK(cublasGetVector(n, sizeof(float), db, k, row, 2));
  CHECK(row.holds(Dense(n, 1, op(T, b)).spread(2)));

  cublasXtHandle_t handle = nullptr;
  int device = 0;
  OK(cublasXtCreate(&handle));
  OK(cublasXtDeviceSelect(handle, 1, &device));
  OK(cublasXtSgemm(handle, T, N, m, n, k, scalar(2), ha, a.ld(), db, k, scalar(-1), hc, c.ld()));
  CHECK(hc.holds((2.0 * op(T, a) * b + -1.0 * c).stored()));
  if (exhaustive) {
    // Several tiles, of the result and then of the sums.
    const Dense tall = random_matrix(4100, 3), small = random_matrix(3, 3);
    const Array ht(tall.stored(), tested, Array::kHost), out(tall.stored(), tested, Array::kHost), square(small.values);
    OK(cublasXtSgemm(handle, N, N, tall.rows, 3, 3, scalar(1), ht, tall.ld(), square, 3, scalar(0), out, tall.ld()));
    OK(cublasXtSgemm(handle, T, N, 3, 3, tall.rows, scalar(1), ht, tall.ld(), ht, tall.ld(), scalar(2), square, 3));
    CHECK(out.holds((tall * small).stored()) && square.holds((op(T, tall) * tall + 2.0 * small).values));
  }
  OK(cublasXtDestroy(handle));
}

void test_batches() {
  const Dense a = random_matrix(4, 4), b = random_matrix(4, 4), x = random_matrix(4, 2);
  const Array y(Numbers(8, kPoison));
  OK(cublasSgemvStridedBatched(blas, T, 4, 4, scalar(1), Array(a.values), 4, 0, Array(x.values), 1, 4, scalar(0), y, 1,
                               4, 2));
  CHECK(y.holds((op(T, a) * x).values));

  const Batch left({a.values, b.values, a.values}), right({b.values, a.values, x.values}),
      out({a.values, a.values, x.values});
  const cublasOperation_t transa[] = {N, T}, transb[] = {N, N};
  const int fours[] = {4, 4}, columns[] = {4, 2}, sizes[] = {2, 1};
  OK(cublasSgemmGroupedBatched(blas, transa, transb, fours, columns, fours, scalars({1, 2}), left, fours, right, fours,
                               scalars({0, 1}), out, fours, 2, sizes));
  CHECK(out[1].holds((b * a).values) && out[2].holds((2.0 * op(T, a) * x + x).values));
}

void test_errors() {
  const Array x(Numbers(16)), one = scalar(1);
  CHECK(cublasSgemm(nullptr, N, N, 2, 2, 2, one, x, 2, x, 2, one, x, 2) == CUBLAS_STATUS_NOT_INITIALIZED);
  CHECK(cublasSgemm(blas, N, N, -1, 2, 2, one, x, 2, x, 2, one, x, 2) == CUBLAS_STATUS_INVALID_VALUE);
  CHECK(cublasSgemm(blas, T, N, 2, 2, 3, one, x, 2, x, 3, one, x, 2) == CUBLAS_STATUS_INVALID_VALUE);
  CHECK(cublasSgemv(blas, N, 2, 2, one, x, 1, x, 1, one, x, 1) == CUBLAS_STATUS_INVALID_VALUE);
  CHECK(cublasSetVector(2, 4, one, 0, x, 1) == CUBLAS_STATUS_INVALID_VALUE);
  CHECK(cublasGemmEx(blas, N, N, 2, 2, 2, one, x, CUDA_R_32F, 2, x, CUDA_R_64F, 2, one, x, CUDA_R_32F, 2,
                     CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT) == CUBLAS_STATUS_NOT_SUPPORTED);
  CHECK(std::string(cublasGetStatusName(CUBLAS_STATUS_NOT_SUPPORTED)) == "CUBLAS_STATUS_NOT_SUPPORTED");
  CHECK(cudaGetLastError() == cudaSuccess);
}

int main(int argc, char** argv) {
  start(argc, argv);
  for (const auto mode : {CUBLAS_POINTER_MODE_DEVICE, CUBLAS_POINTER_MODE_HOST}) {
    OK(cublasSetPointerMode(blas, mode));
    test_narrow_types();
  }
  test_graph_on_managed_memory();
  test_host_matrices();
  test_errors();
  test_epilogues(CUDA_R_16BF);
  test_scales_and_orders();
  if (exhaustive) test_epilogues(CUDA_R_32F), test_batches();
  OK(cublasDestroy(blas));
  return finish();
}
