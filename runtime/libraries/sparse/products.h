// Products that have a dense operand. As in BLAS, the output is not read if beta is zero.
#pragma once

#include "runtime/libraries/sparse/sparse_matrix.h"

namespace cocl::sparse {

// c = alpha a b + beta c, for one matrix of any format. Unless `deterministic`, the order of a sum may vary between
// runs.
void multiply(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& b, const Scalar& beta,
              const Matrix& c, bool deterministic = true);

// c = alpha a b + beta c, wherever `c` has an entry.
void multiplySampled(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                     const SparseMatrix& c);

// For Bsr: only the block rows that `mask` lists are computed, and each ends where `ends` says.
struct RowSelection {
  Indices mask{};
  int64_t count = 0;
  Indices ends{};
};

// The kernels that `multiply` chooses from. Only the last takes an `a` that is transposed, and the first needs
// an `x` without gaps.
void multiplyCsrByVector(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& x,
                         const Scalar& beta, const Matrix& y);
void multiplyCsrByMatrix(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& b,
                         const Scalar& beta, const Matrix& c);
void multiplyBlocks(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& b,
                    const Scalar& beta, const Matrix& c, const RowSelection& selection = {});
// y += alpha a x.
void addProductAtomically(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Matrix& x,
                          const Matrix& y);

// Converts float to double, or real numbers to complex ones.
void widen(cudaStream_t stream, const Matrix& source, const Matrix& out);

// A sparse vector is a matrix of one row, whose offsets are not read.
// y += alpha x.
void addSparseVector(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& x, const Matrix& y);
void rotateSparseVector(cudaStream_t stream, const Scalar& cosine, const Scalar& sine, const SparseMatrix& x,
                        const Matrix& y);
// y = alpha a x + beta y.
void multiplyBySparseVector(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const SparseMatrix& x,
                            const Scalar& beta, const Matrix& y);

}  // namespace cocl::sparse
