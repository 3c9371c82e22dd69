// Routines on a matrix and vectors. They differ mostly in how the matrix is stored.
#include "runtime/libraries/blas/algebra.h"
#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/blas/scratch_matrix.h"

namespace cocl::blas {
namespace {

Matrix operand(Typed x, int64_t n, int64_t increment) {
  require(increment != 0);
  return vectorOf(x, n, increment);
}

// Each column holds its part of the band, with the diagonal in row `above`.
Matrix band(Typed a, int64_t rows, int64_t columns, int64_t below, int64_t above, int64_t lda) {
  require(rows >= 0 && below >= 0 && above >= 0);
  Matrix matrix = matrixOf(a, below + above + 1, columns, lda).banded(below, above);
  matrix.rows = rows, matrix.offset = above, matrix.columnStep = lda - 1;
  return matrix;
}

Matrix fullTriangle(cublasFillMode_t uplo, Typed a, int64_t n, int64_t lda) {
  return matrixOf(a, n, n, lda).triangle(isUpper(uplo));
}

Matrix bandTriangle(cublasFillMode_t uplo, Typed a, int64_t n, int64_t k, int64_t lda) {
  return isUpper(uplo) ? band(a, n, n, 0, k, lda) : band(a, n, n, k, 0, lda);
}

Matrix packedTriangle(cublasFillMode_t uplo, Typed a, int64_t n) {
  Matrix matrix = fullTriangle(uplo, a, n, n + 1);
  matrix.columnStep = isUpper(uplo) ? 0 : n;
  matrix.columnPacking = isUpper(uplo) ? 1 : -1;
  return matrix;
}

// Unlike a product of matrices, this leaves y alone when there is nothing to sum.
void multiplyAdd(Handle& handle, Typed alpha, const Matrix& a, Typed x, int64_t incx, Typed beta, Typed y, int64_t incy,
                 int64_t xStride = 0, int64_t yStride = 0) {
  const Matrix in = vectorOf(x, a.columns, incx).batched(a.batches, xStride);
  const Matrix out = operand(y, a.rows, incy).batched(a.batches, yStride);
  if (!a.empty()) multiply(handle.stream, scalarOf(handle, alpha), a, in, scalarOf(handle, beta), out);
}

void gemvStridedBatched(Handle& handle, cublasOperation_t trans, int64_t m, int64_t n, Typed alpha, Typed a,
                        int64_t lda, int64_t aStride, Typed x, int64_t incx, int64_t xStride, Typed beta, Typed y,
                        int64_t incy, int64_t yStride, int64_t count) {
  require(count >= 0);
  const Matrix matrices = apply(trans, matrixOf(a, m, n, lda)).batched(count, aStride);
  multiplyAdd(handle, alpha, matrices, x, incx, beta, y, incy, xStride, yStride);
}

void gemvBatched(Handle& handle, cublasOperation_t trans, int64_t m, int64_t n, Typed alpha, Typed a, int64_t lda,
                 Typed x, int64_t incx, Typed beta, Typed y, int64_t incy, int64_t count) {
  gemvStridedBatched(handle, trans, m, n, alpha, a, lda, 0, x, incx, 0, beta, y, incy, 0, count);
}

void gemv(Handle& handle, cublasOperation_t trans, int64_t m, int64_t n, Typed alpha, Typed a, int64_t lda, Typed x,
          int64_t incx, Typed beta, Typed y, int64_t incy) {
  gemvBatched(handle, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, 1);
}

void gbmv(Handle& handle, cublasOperation_t trans, int64_t m, int64_t n, int64_t kl, int64_t ku, Typed alpha, Typed a,
          int64_t lda, Typed x, int64_t incx, Typed beta, Typed y, int64_t incy) {
  multiplyAdd(handle, alpha, apply(trans, band(a, m, n, kl, ku, lda)), x, incx, beta, y, incy);
}

template <bool kConjugate>
void addOuterProduct(Handle& handle, int64_t m, int64_t n, Typed alpha, Typed x, int64_t incx, Typed y, int64_t incy,
                     Typed a, int64_t lda) {
  const Matrix out = matrixOf(a, m, n, lda);
  const Matrix rows = operand(y, n, incy).repeated(m).transposed().conjugated(kConjugate);
  combine(handle.stream, scalarOf(handle, alpha), operand(x, m, incx).repeated(n), kOne, out, out, &rows);
}
constexpr auto ger = addOuterProduct<false>;
constexpr auto geru = addOuterProduct<false>;
constexpr auto gerc = addOuterProduct<true>;

// The symmetric and the Hermitian routines.
template <Mirror kMirror>
struct Mirrored {
  static void fullProduct(Handle& handle, cublasFillMode_t uplo, int64_t n, Typed alpha, Typed a, int64_t lda, Typed x,
                          int64_t incx, Typed beta, Typed y, int64_t incy) {
    multiplyAdd(handle, alpha, fullTriangle(uplo, a, n, lda).mirrored(kMirror), x, incx, beta, y, incy);
  }
  static void bandProduct(Handle& handle, cublasFillMode_t uplo, int64_t n, int64_t k, Typed alpha, Typed a,
                          int64_t lda, Typed x, int64_t incx, Typed beta, Typed y, int64_t incy) {
    multiplyAdd(handle, alpha, bandTriangle(uplo, a, n, k, lda).mirrored(kMirror), x, incx, beta, y, incy);
  }
  static void packedProduct(Handle& handle, cublasFillMode_t uplo, int64_t n, Typed alpha, Typed a, Typed x,
                            int64_t incx, Typed beta, Typed y, int64_t incy) {
    multiplyAdd(handle, alpha, packedTriangle(uplo, a, n).mirrored(kMirror), x, incx, beta, y, incy);
  }

  static void fullRank1(Handle& handle, cublasFillMode_t uplo, int64_t n, Typed alpha, Typed x, int64_t incx, Typed a,
                        int64_t lda) {
    add(handle, scalarOf(handle, alpha), operand(x, n, incx), operand(x, n, incx), fullTriangle(uplo, a, n, lda));
  }
  static void packedRank1(Handle& handle, cublasFillMode_t uplo, int64_t n, Typed alpha, Typed x, int64_t incx,
                          Typed a) {
    add(handle, scalarOf(handle, alpha), operand(x, n, incx), operand(x, n, incx), packedTriangle(uplo, a, n));
  }
  static void fullRank2(Handle& handle, cublasFillMode_t uplo, int64_t n, Typed alpha, Typed x, int64_t incx, Typed y,
                        int64_t incy, Typed a, int64_t lda) {
    addBoth(handle, scalarOf(handle, alpha), operand(x, n, incx), operand(y, n, incy), fullTriangle(uplo, a, n, lda));
  }
  static void packedRank2(Handle& handle, cublasFillMode_t uplo, int64_t n, Typed alpha, Typed x, int64_t incx, Typed y,
                          int64_t incy, Typed a) {
    addBoth(handle, scalarOf(handle, alpha), operand(x, n, incx), operand(y, n, incy), packedTriangle(uplo, a, n));
  }

 private:
  static constexpr bool kHermitian = kMirror == Mirror::Hermitian;

  static void add(Handle& handle, const Scalar& alpha, const Matrix& x, const Matrix& y, const Matrix& triangle) {
    if (alpha.is(0)) return;
    const Matrix out = triangle.mirrored(kMirror), rows = y.repeated(y.rows).transposed().conjugated(kHermitian);
    combine(handle.stream, alpha, x.repeated(x.rows), kOne, out, out, &rows);
  }
  static void addBoth(Handle& handle, const Scalar& alpha, const Matrix& x, const Matrix& y, const Matrix& triangle) {
    add(handle, alpha, x, y, triangle);
    add(handle, alpha.conjugated(kHermitian), y, x, triangle);
  }
};
using Symmetric = Mirrored<Mirror::Symmetric>;
using Hermitian = Mirrored<Mirror::Hermitian>;
constexpr auto symv = Symmetric::fullProduct, hemv = Hermitian::fullProduct;
constexpr auto sbmv = Symmetric::bandProduct, hbmv = Hermitian::bandProduct;
constexpr auto spmv = Symmetric::packedProduct, hpmv = Hermitian::packedProduct;
constexpr auto syr = Symmetric::fullRank1, her = Hermitian::fullRank1;
constexpr auto spr = Symmetric::packedRank1, hpr = Hermitian::packedRank1;
constexpr auto syr2 = Symmetric::fullRank2, her2 = Hermitian::fullRank2;
constexpr auto spr2 = Symmetric::packedRank2, hpr2 = Hermitian::packedRank2;

void multiplyInPlace(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& x) {
  const ScratchMatrix original(stream, x, x.type);
  assign(stream, x, original.view);
  multiply(stream, alpha, a, original.view, kZero, x);
}

template <auto kOperation>
struct Triangular {
  static void full(Handle& handle, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, int64_t n,
                   Typed a, int64_t lda, Typed x, int64_t incx) {
    kOperation(handle.stream, kOne, triangularOperand(fullTriangle(uplo, a, n, lda), trans, diag), operand(x, n, incx));
  }
  static void banded(Handle& handle, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, int64_t n,
                     int64_t k, Typed a, int64_t lda, Typed x, int64_t incx) {
    kOperation(handle.stream, kOne, triangularOperand(bandTriangle(uplo, a, n, k, lda), trans, diag),
               operand(x, n, incx));
  }
  static void packed(Handle& handle, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, int64_t n,
                     Typed a, Typed x, int64_t incx) {
    kOperation(handle.stream, kOne, triangularOperand(packedTriangle(uplo, a, n), trans, diag), operand(x, n, incx));
  }
};
constexpr auto trmv = Triangular<multiplyInPlace>::full, trsv = Triangular<solve>::full;
constexpr auto tbmv = Triangular<multiplyInPlace>::banded, tbsv = Triangular<solve>::banded;
constexpr auto tpmv = Triangular<multiplyInPlace>::packed, tpsv = Triangular<solve>::packed;

void tpttr(Handle& handle, cublasFillMode_t uplo, int64_t n, Typed packed, Typed a, int64_t lda) {
  assign(handle.stream, packedTriangle(uplo, packed, n), fullTriangle(uplo, a, n, lda));
}

void trttp(Handle& handle, cublasFillMode_t uplo, int64_t n, Typed a, int64_t lda, Typed packed) {
  assign(handle.stream, fullTriangle(uplo, a, n, lda), packedTriangle(uplo, packed, n));
}

}  // namespace
}  // namespace cocl::blas

BLAS_DEFINE_BOTH_WIDTHS(__BLAS_LEVEL2)
__BLAS_PACKING(BLAS_DEFINE_V2, BLAS_DEFINE)
