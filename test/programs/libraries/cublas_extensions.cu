// The routines that take their types as arguments, and what cuBLASLt says of its algorithms.
// flags: -lcublas -lcublasLt
#include <cublasLt.h>
#include <cublasXt.h>

#include "cublas_check.h"

void test_complex_forms() {
  tested = CUDA_C_32F;
  const int n = 9, k = 5;
  const Dense a = random_matrix(n, k), c = random_matrix(n, n), hermitian = c + op(H, c);
  const Number alpha(2, -1);
  const Array left(a.stored()), product(c.stored());
  OK(cublasCgemm3mEx(blas, N, H, n, n, k, scalar(alpha), left, tested, a.ld(), left, tested, a.ld(), scalar(1), product,
                     tested, c.ld()));
  CHECK(product.holds((alpha * (a * op(H, a)) + c).stored()));
  for (const auto syrk : {cublasCsyrkEx, cublasCsyrk3mEx}) {
    const Array result(c.stored(triangle(kUpper)));
    OK(syrk(blas, kUpper, N, n, k, scalar(alpha), left, tested, a.ld(), scalar(1), result, tested, c.ld()));
    CHECK(result.holds((alpha * (a * op(T, a)) + c).stored(triangle(kUpper))));
  }
  for (const auto herk : {cublasCherkEx, cublasCherk3mEx}) {
    const Array result(hermitian.stored(triangle(kLower)));
    OK(herk(blas, kLower, N, n, k, scalar(3, CUDA_R_32F), left, tested, a.ld(), scalar(1, CUDA_R_32F), result, tested,
            c.ld()));
    CHECK(result.holds((3.0 * (a * op(H, a)) + hermitian).stored(triangle(kLower))));
  }
  tested = CUDA_R_32F;
}

void test_groups() {
  const cublasOperation_t transa[] = {N, T}, transb[] = {N, N};
  const int m[] = {8, 16}, n[] = {24, 8}, k[] = {16, 8}, lda[] = {8, 8}, sizes[] = {2, 1};
  const float alpha[] = {1, 2}, beta[] = {0, 0};
  std::vector<Numbers> a, b, c, want;
  for (const int group : {0, 0, 1}) {
    const Dense left = random_matrix(m[group], k[group]), right = random_matrix(k[group], n[group]);
    a.push_back(op(transa[group], left).values), b.push_back(right.values),
        c.emplace_back(m[group] * n[group], kPoison);
    want.push_back((double{alpha[group]} * (left * right)).values);
  }
  const Batch result(c, CUDA_R_16F);
  OK(cublasGemmGroupedBatchedEx(blas, transa, transb, m, n, k, alpha, Batch(a, CUDA_R_16F), CUDA_R_16F, lda,
                                Batch(b, CUDA_R_16F), CUDA_R_16F, k, beta, result, CUDA_R_16F, m, 2, sizes,
                                CUBLAS_COMPUTE_32F));
  for (int i = 0; i < 3; ++i) CHECK(result[i].holds(want[i]));
}

void test_rotations() {
  float a = 3, b = 4, c = 0, s = 0;
  OK(cublasRotgEx(blas, &a, &b, CUDA_R_32F, &c, &s, CUDA_R_32F, CUDA_R_32F));
  CHECK_NEAR(a, 5, 1e-6), CHECK_NEAR(c, 0.6, 1e-6), CHECK_NEAR(s, 0.8, 1e-6);
  double d1 = 2, d2 = 1, x = 4, y = 2, h[5] = {};
  OK(cublasRotmgEx(blas, &d1, CUDA_R_64F, &d2, CUDA_R_64F, &x, CUDA_R_64F, &y, CUDA_R_64F, h, CUDA_R_64F, CUDA_R_64F));
  CHECK(h[0] == 0 && h[2] == -0.5 && h[3] == 0.25 && x == 4.5);
}

void test_capabilities() {
  auto* const handle = reinterpret_cast<cublasLtHandle_t>(blas);
  int id = 0, found = 0;
  cublasLtMatmulAlgo_t algo;
  OK(cublasLtMatmulAlgoGetIds(handle, CUBLAS_COMPUTE_32F, tested, tested, tested, tested, tested, 1, &id, &found));
  OK(cublasLtMatmulAlgoInit(handle, CUBLAS_COMPUTE_32F, tested, tested, tested, tested, tested, id, &algo));
  uint32_t modes = 0;
  size_t written = 0, capacity = 0;
  OK(cublasLtMatmulAlgoCapGetAttribute(&algo, CUBLASLT_ALGO_CAP_POINTER_MODE_MASK, &modes, sizeof modes, &written));
  CHECK(written == sizeof modes && (modes & CUBLASLT_POINTER_MODE_MASK_HOST) != 0);
  CHECK(cublasLtMatmulAlgoCapGetAttribute(&algo, CUBLASLT_ALGO_CAP_POINTER_MODE_MASK, &modes, 1, &written) ==
        CUBLAS_STATUS_INVALID_VALUE);
  OK(cublasLtHeuristicsCacheSetCapacity(100));
  OK(cublasLtHeuristicsCacheGetCapacity(&capacity));
  CHECK(CUBLASLT_MATMUL_TILE_128x128 == 20 && CUBLASLT_MATMUL_STAGES_8x3 == 31 &&
        CUBLASLT_MATMUL_DESC_A_SCALE_MODE == 31);
#ifdef __COCL__
  CHECK(capacity == 100);  // NVIDIA's reports another number
  CHECK(cublasLtLoggerSetLevel(1) == CUBLAS_STATUS_NOT_SUPPORTED &&
        cublasXtMaxBoards(&found) == CUBLAS_STATUS_NOT_SUPPORTED);
#endif
}

int main(int argc, char** argv) {
  start(argc, argv);
  test_complex_forms();
  test_groups();
  test_rotations();
  test_capabilities();
  return finish();
}
