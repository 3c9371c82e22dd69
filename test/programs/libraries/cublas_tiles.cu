// Products that span several tiles, with ragged edges, in each engine. Without `all`, each type has one layout.
// flags: -lcublas -lcublasLt
// also with: COCL_GEMM=async COCL_GEMM=wmma64x64 COCL_GEMM=mma64x64
// layer: small-gpu
#include <cublasLt.h>

#include "cublas_check.h"

struct Kind {
  cudaDataType in;
  cudaDataType out;
  cublasComputeType_t compute;
  cublasOperation_t transa;
  cublasOperation_t transb;

  [[nodiscard]] cudaDataType scale() const { return out == CUDA_R_16F || out == CUDA_R_16BF ? CUDA_R_32F : out; }
  // A NaN has no integer, and the largest value is as sure to show.
  [[nodiscard]] Number poison() const { return in == CUDA_R_8I ? 127 : kPoison; }
};

// Several matrices one after the other, each with `padding` rows of poison.
struct Stored {
  Stored(const std::vector<Dense>& matrices, int padding, Number poison)
      : ld(matrices[0].rows + padding), stride(int64_t{ld} * matrices[0].columns) {
    for (const Dense& matrix : matrices) {
      members.push_back(
          Dense(ld, matrix.columns, [&](int i, int j) { return i < matrix.rows ? matrix(i, j) : poison; }).values);
      all.insert(all.end(), members.back().begin(), members.back().end());
    }
  }

  int ld;
  int64_t stride;
  std::vector<Numbers> members;
  Numbers all;
};

enum class Form { Strided, Pointers };

// `odd` is added to each leading dimension, after that has been rounded up to 16.
void test_product(const Kind& kind, int m, int n, int k, int odd = 0, int count = 1, Form form = Form::Strided) {
  std::vector<Dense> a, b, c, want;
  const Number alpha = 2, beta = k % 3 == 0 ? 0 : -1;
  for (int i = 0; i < count; ++i) {
    const Dense left = random_matrix(m, k), right = random_matrix(k, n), old = random_matrix(m, n);
    a.push_back(op(kind.transa, left)), b.push_back(op(kind.transb, right));
    c.push_back(beta == 0.0 ? Dense(m, n, [&](int, int) { return kind.poison(); }) : old);
    want.push_back(alpha * (left * right) + beta * old);
  }
  const auto store = [&](const std::vector<Dense>& matrices) {
    return Stored(matrices, (-matrices[0].rows & 15) + odd, kind.poison());
  };
  const Stored left = store(a), right = store(b), out = store(c), expected = store(want);
  const Array first = scalar(alpha, kind.scale()), second = scalar(beta, kind.scale());
  bool holds = true;
  if (form == Form::Pointers) {
    const Batch result(out.members, kind.out);
    OK(cublasGemmBatchedEx(blas, kind.transa, kind.transb, m, n, k, first, Batch(left.members, kind.in), kind.in,
                           left.ld, Batch(right.members, kind.in), kind.in, right.ld, second, result, kind.out, out.ld,
                           count, kind.compute, CUBLAS_GEMM_DEFAULT));
    for (int i = 0; i < count; ++i) holds &= result[i].holds(expected.members[i]);
  } else {
    const Array result(out.all, kind.out);
    OK(cublasGemmStridedBatchedEx(blas, kind.transa, kind.transb, m, n, k, first, Array(left.all, kind.in), kind.in,
                                  left.ld, left.stride, Array(right.all, kind.in), kind.in, right.ld, right.stride,
                                  second, result, kind.out, out.ld, out.stride, count, kind.compute,
                                  CUBLAS_GEMM_DEFAULT));
    holds = result.holds(expected.all);
  }
  if (!holds)
    std::fprintf(stderr, "%d x %d x %d of type %d, operations %d %d, odd %d, count %d\n", m, n, k, kind.in, kind.transa,
                 kind.transb, odd, count);
  CHECK(holds);
}

// The bias, GELU and its gradient, on the way out of the product.
void test_epilogues(const Kind& kind, int m) {
  const int n = 72, k = 48;
  const Dense a = random_matrix(m, k), b = random_matrix(k, n), c = random_matrix(m, n), bias = random_matrix(m);
  const Dense left = op(kind.transa, a), right = op(kind.transb, b), product = 0.0625 * (a * b);
  cublasLtMatrixLayoutOpaque_t a_layout, b_layout, c_layout;
  OK(cublasLtMatrixLayoutInit(&a_layout, kind.in, left.rows, left.columns, left.rows));
  OK(cublasLtMatrixLayoutInit(&b_layout, kind.in, right.rows, right.columns, right.rows));
  OK(cublasLtMatrixLayoutInit(&c_layout, kind.out, m, n, m));
  cublasLtMatmulDescOpaque_t operation;
  OK(cublasLtMatmulDescInit(&operation, kind.compute, kind.scale()));
  const auto set = [&](cublasLtMatmulDescAttributes_t attribute, auto value) {
    OK(cublasLtMatmulDescSetAttribute(&operation, attribute, &value, sizeof value));
  };
  const Array biases(bias.values, kind.out), aux(Numbers(m * n), kind.out);
  set(CUBLASLT_MATMUL_DESC_TRANSA, kind.transa), set(CUBLASLT_MATMUL_DESC_TRANSB, kind.transb);
  set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t{m});
  const auto gives = [&](cublasLtEpilogue_t epilogue, double beta, const std::function<Number(int, int)>& want) {
    const bool hasAux = epilogue == CUBLASLT_EPILOGUE_GELU_AUX_BIAS || epilogue == CUBLASLT_EPILOGUE_DGELU;
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, epilogue != CUBLASLT_EPILOGUE_DGELU ? static_cast<void*>(biases) : nullptr);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, hasAux ? static_cast<void*>(aux) : nullptr);
    const Array d(Numbers(m * n, kPoison), kind.out);
    cublasLtMatmulPreferenceOpaque_t preference;
    OK(cublasLtMatmulPreferenceInit(&preference));
    cublasLtMatmulHeuristicResult_t found;
    int count = 0;
    auto* const handle = reinterpret_cast<cublasLtHandle_t>(blas);
    cublasStatus_t status = cublasLtMatmulAlgoGetHeuristic(handle, &operation, &a_layout, &b_layout, &c_layout,
                                                           &c_layout, &preference, 1, &found, &count);
    if (status == CUBLAS_STATUS_SUCCESS) {
      status =
          cublasLtMatmul(handle, &operation, Array({0.0625}, kind.scale(), Array::kHost), Array(left.values, kind.in),
                         &a_layout, Array(right.values, kind.in), &b_layout, Array({beta}, kind.scale(), Array::kHost),
                         Array(c.values, kind.out), &c_layout, d, &c_layout, &found.algo, nullptr, 0, nullptr);
    }
#ifndef __COCL__
    if (status == CUBLAS_STATUS_NOT_SUPPORTED)
      return std::printf("NVIDIA lacks epilogue %d for type %d\n", epilogue, kind.in) > 0;
#endif
    if (status != CUBLAS_STATUS_SUCCESS) std::fprintf(stderr, "epilogue %d has status %d\n", epilogue, status);
    return d.holds(Dense(m, n, want).values);
  };
  const auto biased = [&](int i, int j) { return (product(i, j) + bias(i)).real(); };
  const auto gelu = [](auto x) {
    return x / 2.0 * (1.0 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
  };
  CHECK(gives(CUBLASLT_EPILOGUE_BIAS, 2, [&](int i, int j) { return biased(i, j) + 2.0 * c(i, j); }));
  CHECK(gives(CUBLASLT_EPILOGUE_RELU_BIAS, 0, [&](int i, int j) { return std::fmax(biased(i, j), 0); }));
  CHECK(gives(CUBLASLT_EPILOGUE_GELU_AUX_BIAS, 0, [&](int i, int j) { return gelu(biased(i, j)); }));
  CHECK(aux.holds(Dense(m, n, biased).values));
  CHECK(gives(CUBLASLT_EPILOGUE_DGELU, 0, [&](int i, int j) {
    // A step along the imaginary axis gives the derivative without cancellation.
    return product(i, j) * gelu(Number(biased(i, j), 1e-20)).imag() / 1e-20;
  }));
}

void test_kind(const Kind& kind) {
  tested = is_complex(kind.in) ? kind.in : CUDA_R_32F;
  test_product(kind, 276, 140, 80);
  test_product(kind, 131, 67, 144, 0, 2);
  test_product(kind, 40, 24, 4112);  // the sums are cut into pieces
  test_product(kind, 36, 20, 16);
  // NVIDIA's integer products need multiples of 4.
  if (kind.in != CUDA_R_8I) test_product(kind, 261, 135, 131, 3);
  if (kind.in != CUDA_R_8I && (exhaustive || kind.in == CUDA_R_32F)) {
    test_product(kind, 68, 64, 32, 0, 3, Form::Pointers);
    test_product(kind, 67, 65, 137, 1, 2, Form::Pointers);
  }
  const bool isNarrow = kind.in == CUDA_R_16BF || kind.in == CUDA_R_16F;
  if (kind.in == kind.out && isNarrow && kind.transa == T && kind.transb == N) test_epilogues(kind, 136);
#ifdef __COCL__  // NVIDIA has some epilogues only for some layouts and alignments.
  if (kind.in == kind.out && !is_complex()) test_epilogues(kind, 136), test_epilogues(kind, 41);
#endif
}

// Only a triangle of the result is written, also in the tiles that the diagonal crosses.
void test_triangles() {
  tested = CUDA_R_32F;
  const int n = 284, k = 20;
  const Dense a = random_matrix(n, k), c = random_matrix(n, n);
  for (const cublasFillMode_t uplo : {kLower, kUpper}) {
    const Array result(c.stored(triangle(uplo)));
    OK(cublasSsyrk(blas, uplo, N, n, k, scalar(-1), Array(a.stored()), a.ld(), scalar(1), result, c.ld()));
    CHECK(result.holds((c + -1.0 * (a * op(T, a))).stored(triangle(uplo))));
  }
}

// 1 + 2^-12 is a float, and rounds to 1 as a TF32 number.
void test_precision() {
  const int n = 256;
  const float one = 1, zero = 0, fine = 1 + 0x1p-12F;
  float *a = to_device(std::vector<float>(n * n, fine)), *b = to_device(std::vector<float>(n * n, 1)),
        *c = device_array<float>(n * n);
  OK(cublasSgemm(blas, N, T, n, n, n, &one, a, n, b, n, &zero, c, n));
  CHECK(to_host(c, n * n) == std::vector<float>(n * n, n * fine));
  OK(cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH));
  OK(cublasGemmEx(blas, N, T, n, n, n, &one, a, CUDA_R_32F, n, b, CUDA_R_32F, n, &zero, c, CUDA_R_32F, n,
                  CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_GEMM_DEFAULT));
  CHECK(to_host(c, n * n) == std::vector<float>(n * n, n * fine));
  OK(cublasSetMathMode(blas, CUBLAS_DEFAULT_MATH));
}

int main(int argc, char** argv) {
  start(argc, argv);
  const Kind usual[] = {{CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, N, T},
                        {CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F, N, N},
                        {CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, T, N},
                        {CUDA_C_32F, CUDA_C_32F, CUBLAS_COMPUTE_32F, H, N}};
  const Kind others[] = {{CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F},
                         {CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F},
                         {CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F},
                         {CUDA_C_64F, CUDA_C_64F, CUBLAS_COMPUTE_64F},
                         {CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32}};
  std::vector<Kind> kinds(std::begin(usual), std::end(usual));
  if (exhaustive) kinds.insert(kinds.end(), std::begin(others), std::end(others));
  for (const Kind& kind : kinds) {
    if (!exhaustive) test_kind(kind);
    for (int layout = 0; exhaustive && layout < 4; ++layout) {
#ifndef __COCL__
      if (kind.in == CUDA_R_8I && layout != 1) continue;  // NVIDIA has the others only for some sizes
#endif
      OK(cublasSetPointerMode(blas, layout == 1 ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST));
      test_kind({kind.in, kind.out, kind.compute, layout % 2 == 0 ? N : T, layout / 2 == 0 ? N : T});
    }
  }
  test_triangles();
  test_precision();
  return finish();
}
