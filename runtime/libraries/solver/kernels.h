// The library's own kernels. They take the serial steps of a factorisation, and leave the large products to cuBLAS.
#pragma once

#include "runtime/libraries/solver/views.h"

namespace cocl::solver {

// In each of these, `info` may be null. Otherwise it gets the place of the first failure, from 1, unless it is not 0.

// LAPACK's getrf for the columns from `first` on, which are up to date. It leaves all other columns as they are.
// The rows of `a` must be adjacent in memory.
void factorLuPanel(cudaStream_t stream, const Matrix& a, int64_t first, int64_t width, const Pivots& pivots, int* info);

// Makes `count` exchanges from row `first` on, or undoes them. One with a row that `a` lacks is left out.
void exchangeRows(cudaStream_t stream, const Matrix& a, int64_t first, int64_t count, const Pivots& pivots,
                  bool undo = false);

// LAPACK's potrf for the lower triangles of a batch, in the columns from `first` on, which are up to date.
void factorCholeskyPanel(cudaStream_t stream, const Matrix& a, int64_t first, int64_t width, int* info);

// A zero on the diagonal is a failure.
void reportZeroOnDiagonal(cudaStream_t stream, const Matrix& a, int* info);

// A failure in `cause` replaces `info`, with `offset` added.
void inheritFailure(cudaStream_t stream, const int* cause, int64_t offset, int* info);

// LAPACK's larfg for the column x, in place. `whole` gets the reflector's vector, with its leading 1.
void makeReflector(cudaStream_t stream, const Matrix& x, const Matrix& tau, const Matrix& whole);

// LAPACK's geqrf, one column at a time.
void factorQrPanel(cudaStream_t stream, const Matrix& a, const Matrix& tau);

// The step of a tridiagonal reduction that makes a reflection from the left into one from both sides. The first columns
// of p and q hold v and conj(tau A v). Then p q^T becomes the v w^H + w v^H of LAPACK's latrd.
void completeReflection(cudaStream_t stream, const Matrix& tau, const Matrix& p, const Matrix& q);

// Replaces a batch of whole Hermitian matrices by their eigenvectors. Neither it nor `values` may have gaps. Unless it
// sorts them, eigenvalues stay within the blocks of a block diagonal matrix. Each matrix's `info` gets 0 or `failure`.
inline constexpr int64_t kLargestForJacobi = 256;
void diagonalizeByJacobi(cudaStream_t stream, const Matrix& a, const Matrix& values, bool sorts, int* info,
                         int failure);

}  // namespace cocl::solver
