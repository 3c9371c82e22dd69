// The library's own kernels. Each function puts work into the stream, and does nothing if its output is empty.
// As in BLAS, an operand whose factor is zero is not read. Operands share a type, unless all are computed with as
// float.
#pragma once

#include <cuda_runtime_api.h>

#include "runtime/libraries/blas/matrix.h"

namespace cocl::blas {

// out = alpha a + beta b, wherever `out` is stored. With `weights`, each element of `a` is multiplied by its weight.
void combine(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& b,
             const Matrix& out, const Matrix* weights = nullptr);

inline void assign(cudaStream_t stream, const Matrix& source, const Matrix& out) {
  combine(stream, kOne, source, kZero, out, out);
}

enum class VectorUpdate : uint8_t { Copy, Swap, Scale, Add };
// y = x, the two exchanged, y = alpha x, or y += alpha x.
void updateVector(cudaStream_t stream, VectorUpdate update, const Scalar& alpha, const Matrix& x, const Matrix& y);

void rotate(cudaStream_t stream, const Scalar& cosine, const Scalar& sine, const Matrix& x, const Matrix& y);
// The parameters are those that rotmg makes.
void rotateModified(cudaStream_t stream, const Scalar (&parameters)[5], const Matrix& x, const Matrix& y);

// BLAS's rotg and rotmg on their arguments, in order. The numbers are in host memory unless `onDevice` is set.
void makeRotation(cudaStream_t stream, bool onDevice, cudaDataType type, void* const (&arguments)[4]);
void makeModifiedRotation(cudaStream_t stream, bool onDevice, cudaDataType type, void* const (&arguments)[5]);

enum class Reduction : uint8_t { Dot, Norm, SumOfMagnitudes, LargestMagnitude, IndexOfLargest, IndexOfSmallest };
// Only Dot reads y. The vectors must not be empty. An index counts from 1.
void reduce(cudaStream_t stream, Reduction reduction, const Matrix& x, const Matrix& y, const Matrix& result);

// y = alpha a x + beta y, for an `a` of any shape. No operand is indirect.
void multiplyVector(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& x, const Scalar& beta,
                    const Matrix& y);

// c = alpha a b + beta c, for operands of any type and alignment, but without a shape.
void multiplyAnyOperands(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                         const Matrix& c);

// Replaces b by the solution of a x = alpha b, for a triangular `a`, one row at a time.
void substitute(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b);

// The same, but faster, for a triangle that is neither packed nor a band, and has at most this order.
constexpr int largestSmallTriangle(cudaDataType type) { return type == CUDA_C_64F ? 32 : 64; }
void solveSmallTriangle(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b);

// LAPACK's getrf, which does not pivot if `pivots` is null.
void factorLu(cudaStream_t stream, const Matrix& a, int* pivots, int* info);
// Makes or undoes the row exchanges of factorLu.
void exchangeRows(cudaStream_t stream, const Matrix& b, const int* pivots, bool undo);
// The place of each matrix's first zero on the diagonal, from 1, or else 0.
void findZeroOnDiagonal(cudaStream_t stream, const Matrix& a, int* info);
// LAPACK's geqrf. It also multiplies `others`, which may have no columns, by the adjoint of Q.
void factorQr(cudaStream_t stream, const Matrix& a, const Matrix& tau, const Matrix& others);

}  // namespace cocl::blas
