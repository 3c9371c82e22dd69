// Products and triangular solves of any size. These choose among the library's kernels.
#pragma once

#include "runtime/libraries/blas/kernels.h"
#include "runtime/libraries/blas/product/plan.h"

namespace cocl::blas {

// c = alpha a b + beta c. Any of the three may have a shape.
void multiply(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
              const Matrix& c, Precision precision = Precision::Full);

// Each element of the column `sums` becomes the sum of that row of `a`.
void sumRows(cudaStream_t stream, const Matrix& a, const Matrix& sums);

// Replaces b by the solution of a x = alpha b, for a triangular `a`.
void solve(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b);

}  // namespace cocl::blas
