// Routines on symmetric, Hermitian and triangular matrices, and the elementwise geam and dgmm.
#include "runtime/libraries/blas/algebra.h"
#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/blas/scratch_matrix.h"

namespace cocl::blas {
namespace {

// The triangle that stands on one side of an m by n matrix.
Matrix triangleBeside(cublasSideMode_t side, cublasFillMode_t uplo, Typed a, int64_t m, int64_t n, int64_t lda) {
  const int64_t order = isLeft(side) ? m : n;
  return matrixOf(a, order, order, lda).triangle(isUpper(uplo));
}

void multiplyOnSide(Handle& handle, cublasSideMode_t side, const Scalar& alpha, const Matrix& a, const Matrix& b,
                    const Scalar& beta, const Matrix& c) {
  multiply(handle.stream, alpha, isLeft(side) ? a : b, isLeft(side) ? b : a, beta, c);
}

template <Mirror kMirror>
struct Mirrored {
  static void product(Handle& handle, cublasSideMode_t side, cublasFillMode_t uplo, int64_t m, int64_t n, Typed alpha,
                      Typed a, int64_t lda, Typed b, int64_t ldb, Typed beta, Typed c, int64_t ldc) {
    multiplyOnSide(handle, side, scalarOf(handle, alpha), triangleBeside(side, uplo, a, m, n, lda).mirrored(kMirror),
                   matrixOf(b, m, n, ldb), scalarOf(handle, beta), matrixOf(c, m, n, ldc));
  }

  static void rankKx(Handle& handle, cublasFillMode_t uplo, cublasOperation_t trans, int64_t n, int64_t k, Typed alpha,
                     Typed a, int64_t lda, Typed b, int64_t ldb, Typed beta, Typed c, int64_t ldc) {
    multiply(handle.stream, scalarOf(handle, alpha), factor(trans, a, n, k, lda), mirror(factor(trans, b, n, k, ldb)),
             scalarOf(handle, beta), output(uplo, c, n, ldc), handle.precision());
  }

  static void rankK(Handle& handle, cublasFillMode_t uplo, cublasOperation_t trans, int64_t n, int64_t k, Typed alpha,
                    Typed a, int64_t lda, Typed beta, Typed c, int64_t ldc) {
    rankKx(handle, uplo, trans, n, k, alpha, a, lda, a, lda, beta, c, ldc);
  }

  static void rankKEx(Handle& handle, cublasFillMode_t uplo, cublasOperation_t trans, int64_t n, int64_t k, Typed alpha,
                      const void* a, cudaDataType aType, int64_t lda, Typed beta, void* c, cudaDataType cType,
                      int64_t ldc) {
    if (aType != CUDA_C_32F || cType != CUDA_C_32F) unsupported("a rank-k update with this combination of data types");
    rankK(handle, uplo, trans, n, k, alpha, {a, aType}, lda, beta, {c, cType}, ldc);
  }

  // The second product is the mirror image of the first.
  static void rank2K(Handle& handle, cublasFillMode_t uplo, cublasOperation_t trans, int64_t n, int64_t k, Typed alpha,
                     Typed a, int64_t lda, Typed b, int64_t ldb, Typed beta, Typed c, int64_t ldc) {
    const Matrix left = factor(trans, a, n, k, lda), right = factor(trans, b, n, k, ldb), out = output(uplo, c, n, ldc);
    const ScratchMatrix first(handle.stream, out, out.type);
    multiply(handle.stream, scalarOf(handle, alpha), left, mirror(right), kZero, first.view);
    combine(handle.stream, kOne, first.view, scalarOf(handle, beta), out, out);
    combine(handle.stream, kOne, mirror(first.view), kOne, out, out);
  }

 private:
  static constexpr bool kHermitian = kMirror == Mirror::Hermitian;

  static Matrix mirror(const Matrix& matrix) { return matrix.transposed().conjugated(kHermitian); }
  static Matrix output(cublasFillMode_t uplo, Typed c, int64_t n, int64_t ldc) {
    return matrixOf(c, n, n, ldc).triangle(isUpper(uplo)).mirrored(kMirror);
  }
  static Matrix factor(cublasOperation_t trans, Typed a, int64_t n, int64_t k, int64_t lda) {
    require(!isComplex(a.type) || trans != (kHermitian ? CUBLAS_OP_T : CUBLAS_OP_C));
    return matrixOf(trans, a, n, k, lda);
  }
};
using Symmetric = Mirrored<Mirror::Symmetric>;
using Hermitian = Mirrored<Mirror::Hermitian>;
constexpr auto symm = Symmetric::product, hemm = Hermitian::product;
constexpr auto syrk = Symmetric::rankK, herk = Hermitian::rankK;
constexpr auto syrkEx = Symmetric::rankKEx, syrk3mEx = syrkEx, herkEx = Hermitian::rankKEx, herk3mEx = herkEx;
constexpr auto syrkx = Symmetric::rankKx, herkx = Hermitian::rankKx;
constexpr auto syr2k = Symmetric::rank2K, her2k = Hermitian::rank2K;

void trmm(Handle& handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag,
          int64_t m, int64_t n, Typed alpha, Typed a, int64_t lda, Typed b, int64_t ldb, Typed c, int64_t ldc) {
  const Matrix triangle = triangularOperand(triangleBeside(side, uplo, a, m, n, lda), trans, diag);
  const Matrix in = matrixOf(b, m, n, ldb), out = matrixOf(c, m, n, ldc);
  if (b.data != c.data) return multiplyOnSide(handle, side, scalarOf(handle, alpha), triangle, in, kZero, out);
  const ScratchMatrix original(handle.stream, in, in.type);
  assign(handle.stream, in, original.view);
  multiplyOnSide(handle, side, scalarOf(handle, alpha), triangle, original.view, kZero, out);
}

void trsmBatched(Handle& handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans,
                 cublasDiagType_t diag, int64_t m, int64_t n, Typed alpha, Typed a, int64_t lda, Typed b, int64_t ldb,
                 int64_t count) {
  require(count >= 0);
  const Matrix triangle = triangularOperand(triangleBeside(side, uplo, a, m, n, lda), trans, diag).batched(count);
  const Matrix unknowns = matrixOf(b, m, n, ldb).batched(count);
  if (isLeft(side)) return solve(handle.stream, scalarOf(handle, alpha), triangle, unknowns);
  solve(handle.stream, scalarOf(handle, alpha), triangle.transposed(), unknowns.transposed());
}

void trsm(Handle& handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag,
          int64_t m, int64_t n, Typed alpha, Typed a, int64_t lda, Typed b, int64_t ldb) {
  trsmBatched(handle, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, 1);
}

void geam(Handle& handle, cublasOperation_t transa, cublasOperation_t transb, int64_t m, int64_t n, Typed alpha,
          Typed a, int64_t lda, Typed beta, Typed b, int64_t ldb, Typed c, int64_t ldc) {
  const auto term = [&](const Scalar& factor, cublasOperation_t trans, Typed matrix, int64_t ld) {
    if (factor.is(0)) return matrixOf(c, m, n, ldc);
    require(matrix.data != c.data || (trans == CUBLAS_OP_N && ld == ldc));
    // A factor on the device may be zero, and its matrix null.
    return matrix.data == nullptr && factor.address != nullptr ? matrixOf(c, m, n, ldc)
                                                               : matrixOf(trans, matrix, m, n, ld);
  };
  const Scalar first = scalarOf(handle, alpha), second = scalarOf(handle, beta);
  combine(handle.stream, first, term(first, transa, a, lda), second, term(second, transb, b, ldb),
          matrixOf(c, m, n, ldc));
}

void dgmm(Handle& handle, cublasSideMode_t side, int64_t m, int64_t n, Typed a, int64_t lda, Typed x, int64_t incx,
          Typed c, int64_t ldc) {
  const Matrix weights =
      isLeft(side) ? vectorOf(x, m, incx).repeated(n) : vectorOf(x, n, incx).repeated(m).transposed();
  const Matrix out = matrixOf(c, m, n, ldc);
  combine(handle.stream, kOne, matrixOf(a, m, n, lda), kZero, out, out, &weights);
}

}  // namespace
}  // namespace cocl::blas

BLAS_DEFINE_BOTH_WIDTHS(__BLAS_LEVEL3)
