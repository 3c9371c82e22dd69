// Factorisations of batches of small matrices, and the solvers that use them.
#include <algorithm>
#include <initializer_list>

#include "runtime/libraries/blas/algebra.h"
#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/blas/scratch_matrix.h"

namespace cocl::blas {
namespace {

Matrix batchOf(Typed a, int rows, int columns, int ld, int count) {
  require(count >= 0);
  const Matrix matrices = matrixOf(a, rows, columns, ld).batched(count);
  require(matrices.empty() || a.data != nullptr);
  return matrices;
}

struct Argument {
  int place;
  bool valid;
};

// As in LAPACK, `info` gets minus the place of the first bad argument.
void checkArguments(int* info, std::initializer_list<Argument> arguments) {
  const auto* bad = std::ranges::find(arguments, false, &Argument::valid);
  at(info) = bad == arguments.end() ? 0 : -bad->place;
  require(*info == 0);
}

void solveFactored(cudaStream_t stream, cublasOperation_t trans, const Matrix& lu, const int* pivots, const Matrix& b) {
  if (b.empty()) return;
  const Matrix lower = apply(trans, lu.triangle(false).withUnitDiagonal()), upper = apply(trans, lu.triangle(true));
  const bool plain = trans == CUBLAS_OP_N;
  if (plain) exchangeRows(stream, b, pivots, false);
  solve(stream, kOne, plain ? lower : upper, b);
  solve(stream, kOne, plain ? upper : lower, b);
  if (!plain) exchangeRows(stream, b, pivots, true);
}

void invertFactored(cudaStream_t stream, const Matrix& lu, const int* pivots, const Matrix& inverse) {
  assign(stream, inverse.identity(), inverse);
  solveFactored(stream, CUBLAS_OP_N, lu, pivots, inverse);
}

void getrfBatched(Handle& handle, int n, Typed a, int lda, int* pivots, int* info, int count) {
  const Matrix matrices = batchOf(a, n, n, lda, count);
  if (!matrices.empty()) factorLu(handle.stream, matrices, pivots, info);
}

void getrsBatched(Handle& handle, cublasOperation_t trans, int n, int nrhs, Typed a, int lda, const int* pivots,
                  Typed b, int ldb, int* info, int count) {
  const int least = std::max(n, 1);
  checkArguments(info, {{1, trans <= CUBLAS_OP_C}, {2, n >= 0}, {3, nrhs >= 0}, {5, lda >= least}, {8, ldb >= least}});
  solveFactored(handle.stream, trans, batchOf(a, n, n, lda, count), pivots, batchOf(b, n, nrhs, ldb, count));
}

void getriBatched(Handle& handle, int n, Typed a, int lda, const int* pivots, Typed c, int ldc, int* info, int count) {
  const Matrix lu = batchOf(a, n, n, lda, count), inverse = batchOf(c, n, n, ldc, count);
  if (lu.empty()) return;
  findZeroOnDiagonal(handle.stream, lu, info);
  invertFactored(handle.stream, lu, pivots, inverse);
}

void matinvBatched(Handle& handle, int n, Typed a, int lda, Typed c, int ldc, int* info, int count) {
  constexpr int kLargest = 32;
  require(n <= kLargest);
  const Matrix matrices = batchOf(a, n, n, lda, count), inverse = batchOf(c, n, n, ldc, count);
  if (matrices.empty()) return;
  const ScratchMatrix lu(handle.stream, matrices, a.type);
  const Scratch pivots(handle.stream, int64_t{sizeof(int)} * n * count);
  assign(handle.stream, matrices, lu.view);
  factorLu(handle.stream, lu.view, static_cast<int*>(pivots.data()), info);
  invertFactored(handle.stream, lu.view, static_cast<int*>(pivots.data()), inverse);
}

void geqrfBatched(Handle& handle, int m, int n, Typed a, int lda, Typed tau, int* info, int count) {
  checkArguments(info, {{1, m >= 0}, {2, n >= 0}, {4, lda >= std::max(m, 1)}});
  const Matrix matrices = batchOf(a, m, n, lda, count);
  if (matrices.empty()) return;
  factorQr(handle.stream, matrices, batchOf(tau, std::min(m, n), 1, m, count), matrices.block(0, 0, m, 0));
}

void gelsBatched(Handle& handle, cublasOperation_t trans, int m, int n, int nrhs, Typed a, int lda, Typed c, int ldc,
                 int* info, int* deviceInfo, int count) {
  const int least = std::max(m, 1);
  checkArguments(info, {{2, m >= 0}, {3, n >= 0}, {4, nrhs >= 0}, {6, lda >= least}, {8, ldc >= least}});
  if (trans != CUBLAS_OP_N || m < n) unsupported("gelsBatched for a transposed or underdetermined system");
  const Matrix matrices = batchOf(a, m, n, lda, count), sides = batchOf(c, m, nrhs, ldc, count);
  if (matrices.empty() || sides.empty()) return;
  const ScratchMatrix tau(handle.stream, matrices.block(0, 0, n, 1), a.type);
  factorQr(handle.stream, matrices, tau.view, sides);
  findZeroOnDiagonal(handle.stream, matrices, deviceInfo);
  solve(handle.stream, kOne, matrices.block(0, 0, n, n).triangle(true), sides.block(0, 0, n, nrhs));
}

}  // namespace
}  // namespace cocl::blas

__BLAS_SOLVERS(BLAS_DEFINE_V2, BLAS_DEFINE)
