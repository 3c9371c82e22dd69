// The general matrix product in all its forms.
#include "runtime/libraries/blas/algebra.h"
#include "runtime/libraries/blas/entry.h"

namespace cocl::blas {
namespace {

using Operation = cublasOperation_t;

void product(Handle& handle, cublasComputeType_t compute, Operation transa, Operation transb, int64_t m, int64_t n,
             int64_t k, Typed alpha, Typed a, int64_t lda, int64_t aStride, Typed b, int64_t ldb, int64_t bStride,
             Typed beta, Typed c, int64_t ldc, int64_t cStride, int64_t count) {
  require(count >= 0);
  const Matrix left = matrixOf(transa, a, m, k, lda).batched(count, aStride);
  const Matrix right = matrixOf(transb, b, k, n, ldb).batched(count, bStride);
  const Matrix out = matrixOf(c, m, n, ldc).batched(count, cStride);
  if (out.empty()) return;
  multiply(handle.stream, scalarOf(handle, alpha), left, right, scalarOf(handle, beta), out, handle.precision(compute));
}

void gemmStridedBatched(Handle& handle, Operation transa, Operation transb, int64_t m, int64_t n, int64_t k,
                        Typed alpha, Typed a, int64_t lda, int64_t aStride, Typed b, int64_t ldb, int64_t bStride,
                        Typed beta, Typed c, int64_t ldc, int64_t cStride, int64_t count) {
  product(handle, CUBLAS_COMPUTE_32F, transa, transb, m, n, k, alpha, a, lda, aStride, b, ldb, bStride, beta, c, ldc,
          cStride, count);
}

void gemmBatched(Handle& handle, Operation transa, Operation transb, int64_t m, int64_t n, int64_t k, Typed alpha,
                 Typed a, int64_t lda, Typed b, int64_t ldb, Typed beta, Typed c, int64_t ldc, int64_t count) {
  gemmStridedBatched(handle, transa, transb, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, count);
}

void gemm(Handle& handle, Operation transa, Operation transb, int64_t m, int64_t n, int64_t k, Typed alpha, Typed a,
          int64_t lda, Typed b, int64_t ldb, Typed beta, Typed c, int64_t ldc) {
  gemmBatched(handle, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, 1);
}

// These only allow Gauss's three multiplications in place of four.
constexpr auto gemm3m = gemm;
constexpr auto gemm3mBatched = gemmBatched;
constexpr auto gemm3mStridedBatched = gemmStridedBatched;

template <class Int>
void groupedProducts(Handle& handle, cublasComputeType_t compute, const Operation* transa, const Operation* transb,
                     const Int* m, const Int* n, const Int* k, Typed alpha, Typed a, const Int* lda, Typed b,
                     const Int* ldb, Typed beta, Typed c, const Int* ldc, Int groups, const Int* sizes) {
  require(groups >= 0);
  if (handle.scalarsOnDevice()) unsupported("a grouped product with scalars on the device");
  require(groups == 0 || (transa && transb && m && n && k && lda && ldb && ldc && sizes));
  int64_t done = 0;
  for (Int i = 0; i < groups; done += sizes[i++]) {
    product(handle, compute, transa[i], transb[i], m[i], n[i], k[i], alpha.advanced(i), a.advanced(done), lda[i], 0,
            b.advanced(done), ldb[i], 0, beta.advanced(i), c.advanced(done), ldc[i], 0, sizes[i]);
  }
}

void gemmGroupedBatched(Handle& handle, auto... arguments) {
  groupedProducts(handle, CUBLAS_COMPUTE_32F, arguments...);
}

template <class Int>
void GemmGroupedBatchedEx(Handle& handle, const Operation* transa, const Operation* transb, const Int* m, const Int* n,
                          const Int* k, const void* alpha, const void* const* a, cudaDataType aType, const Int* lda,
                          const void* const* b, cudaDataType bType, const Int* ldb, const void* beta, void* const* c,
                          cudaDataType cType, const Int* ldc, Int groups, const Int* sizes,
                          cublasComputeType_t compute) {
  const cudaDataType scale = scaleTypeOf(compute, aType, bType, cType);
  groupedProducts(handle, compute, transa, transb, m, n, k, {alpha, scale}, {a, aType, true}, lda, {b, bType, true},
                  ldb, {beta, scale}, {c, cType, true}, ldc, groups, sizes);
}

void GemmStridedBatchedEx(Handle& handle, Operation transa, Operation transb, int64_t m, int64_t n, int64_t k,
                          const void* alpha, const void* a, cudaDataType aType, int64_t lda, int64_t aStride,
                          const void* b, cudaDataType bType, int64_t ldb, int64_t bStride, const void* beta, void* c,
                          cudaDataType cType, int64_t ldc, int64_t cStride, int64_t count, cublasComputeType_t compute,
                          cublasGemmAlgo_t /*algorithm*/) {
  const cudaDataType scale = scaleTypeOf(compute, aType, bType, cType);
  product(handle, compute, transa, transb, m, n, k, {alpha, scale}, {a, aType}, lda, aStride, {b, bType}, ldb, bStride,
          {beta, scale}, {c, cType}, ldc, cStride, count);
}

void GemmBatchedEx(Handle& handle, Operation transa, Operation transb, int64_t m, int64_t n, int64_t k,
                   const void* alpha, const void* const* a, cudaDataType aType, int64_t lda, const void* const* b,
                   cudaDataType bType, int64_t ldb, const void* beta, void* const* c, cudaDataType cType, int64_t ldc,
                   int64_t count, cublasComputeType_t compute, cublasGemmAlgo_t /*algorithm*/) {
  const cudaDataType scale = scaleTypeOf(compute, aType, bType, cType);
  product(handle, compute, transa, transb, m, n, k, {alpha, scale}, {a, aType, true}, lda, 0, {b, bType, true}, ldb, 0,
          {beta, scale}, {c, cType, true}, ldc, 0, count);
}

void GemmEx(Handle& handle, Operation transa, Operation transb, int64_t m, int64_t n, int64_t k, const void* alpha,
            const void* a, cudaDataType aType, int64_t lda, const void* b, cudaDataType bType, int64_t ldb,
            const void* beta, void* c, cudaDataType cType, int64_t ldc, cublasComputeType_t compute,
            cublasGemmAlgo_t algorithm) {
  GemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, a, aType, lda, 0, b, bType, ldb, 0, beta, c, cType, ldc,
                       0, 1, compute, algorithm);
}

void gemmEx(Handle& handle, Operation transa, Operation transb, int64_t m, int64_t n, int64_t k, Typed alpha,
            const void* a, cudaDataType aType, int64_t lda, const void* b, cudaDataType bType, int64_t ldb, Typed beta,
            void* c, cudaDataType cType, int64_t ldc) {
  if (scaleTypeOf(CUBLAS_COMPUTE_32F, aType, bType, cType) != alpha.type) unsupported("mixing real and complex types");
  gemm(handle, transa, transb, m, n, k, alpha, {a, aType}, lda, {b, bType}, ldb, beta, {c, cType}, ldc);
}
constexpr auto gemm3mEx = gemmEx;

}  // namespace
}  // namespace cocl::blas

BLAS_DEFINE_BOTH_WIDTHS(__BLAS_PRODUCTS)
