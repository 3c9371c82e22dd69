// The factorisations that several routines build on. Each puts work into the stream, and takes an `info` that is 0 or
// null.
#pragma once

#include "runtime/libraries/solver/kernels.h"

namespace cocl::solver {

// LAPACK's getrf and getrs.
void factorLu(cudaStream_t stream, const Matrix& a, const Pivots& pivots, int* info);
void solveLu(cudaStream_t stream, const Matrix& lu, const Pivots& pivots, const Matrix& b);

// LAPACK's potrf and potrs, for the lower triangles of a batch.
void factorCholesky(cudaStream_t stream, const Matrix& a, int* info);
void solveCholesky(cudaStream_t stream, const Matrix& lower, const Matrix& b);

// The unitary matrix Q = H(0) H(1) ..., as geqrf stores it. The vector of H(i) has a 1 in row i + shift, and the rest
// below that in column i.
struct Reflectors {
  [[nodiscard]] Reflectors conjugated(bool wanted = true) const {
    return {vectors.conjugated(wanted), tau.conjugated(wanted), shift};
  }

  Matrix vectors;
  Matrix tau;
  int64_t shift = 0;
};

Reflectors factorQr(cudaStream_t stream, const Matrix& a, const Matrix& tau);
// c = Q c, or Q^H c.
void applyQ(cudaStream_t stream, const Reflectors& q, bool adjoint, const Matrix& c);
// The first columns of Q. `out` may be where the vectors are.
void formQ(cudaStream_t stream, const Reflectors& q, const Matrix& out);

// A QR factorisation of a copy of a matrix that is at least as tall as wide.
class QrCopy {
 public:
  QrCopy(cudaStream_t stream, const Matrix& a);
  // The solution of least squares.
  void solve(const Matrix& b, const Matrix& x) const;

 private:
  cudaStream_t stream_;
  Copy factors_;
  ScratchMatrix tau_;

 public:
  const Reflectors q;
  const Matrix r;
};

// LAPACK's sytrd and gebrd. They leave the diagonals and the vectors in `a`, which must be column-major.
// The first takes a whole Hermitian matrix, and gives its result below the diagonal.
Reflectors tridiagonalize(cudaStream_t stream, const Matrix& a, const Matrix& tau);
// The second takes a matrix that is at least as tall as wide, and gives a = left B right^H with B upper bidiagonal.
struct Bidiagonal {
  Reflectors left;
  Reflectors right;
};
Bidiagonal bidiagonalize(cudaStream_t stream, const Matrix& a, const Matrix& leftTau, const Matrix& rightTau);

// Up to this order an eigenproblem or SVD is solved on the host, since a reduction takes several launches a column.
inline constexpr int64_t kLargestOnHost = 256;

}  // namespace cocl::solver
