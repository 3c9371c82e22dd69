// Products and sums of Csr matrices, whose results have a pattern that must first be found.
#pragma once

#include "runtime/libraries/sparse/storage.h"

namespace cocl::sparse {

// How many multiplications the product takes. This and the next wait for the stream.
int64_t countProducts(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b);

struct Pattern {
  Kept offsets;
  Kept indices;
  SparseMatrix view;  // without values
};

// The columns of each row are sorted. The operands' need not be, and may repeat.
Pattern patternOfProduct(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b);

// Computes the values of `c`, which has that pattern and the type that the operands are computed in.
void computeProduct(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b, const SparseMatrix& c);

// The operands of a sum have sorted columns.
void findOffsetsOfSum(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b, Indices offsets);
// c = alpha a + beta b, given its offsets.
void computeSum(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Scalar& beta,
                const SparseMatrix& b, const SparseMatrix& c);

}  // namespace cocl::sparse
