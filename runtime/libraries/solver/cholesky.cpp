// The Cholesky factorisation, and the inverses and products of triangles.
#include <algorithm>

#include "runtime/libraries/solver/algorithms.h"
#include "runtime/libraries/solver/call.h"

namespace cocl::solver {
namespace {

// A multiple of the kernel's tile.
constexpr int64_t kPanel = 256;

// If A = U^H U, then A^T = L L^H with L = U^T. So each routine sees a lower triangle, and nothing is conjugated.
Matrix asLower(const Call& call) {
  const bool upper = call.isUpper();
  return upper ? call.square().transposed() : call.square();
}

// Replaces the identity in `inverse`.
void invertLower(cudaStream_t stream, const Matrix& lower, const Matrix& inverse) {
  setToIdentity(stream, inverse);
  blas::solve(stream, kOne, lower, inverse);
}

// The lower triangle of `out` gets that of L^H L.
void multiplyByAdjoint(cudaStream_t stream, const Matrix& lower, const Matrix& out) {
  blas::multiply(stream, kOne, adjoint(lower), lower, kZero, hermitian(out, false));
}

}  // namespace

void factorCholesky(cudaStream_t stream, const Matrix& a, int* info) {
  for (int64_t first = 0; first < a.rows; first += kPanel) {
    const int64_t width = std::min(kPanel, a.rows - first), next = first + width;
    factorCholeskyPanel(stream, a, first, width, info);
    const Matrix below = columnsOf(from(a, next, first), 0, width);
    blas::multiply(stream, kMinusOne, below, adjoint(below), kOne, from(a, next, next).triangle(false));
  }
}

void solveCholesky(cudaStream_t stream, const Matrix& lower, const Matrix& b) {
  blas::solve(stream, kOne, lower.triangle(false), b);
  blas::solve(stream, kOne, adjoint(lower).triangle(true), b);
}

void potrf(Call& call) {
  const Matrix a = asLower(call);
  factorCholesky(call.stream, a, call.clearInfo(call.batch));
}

void potrs(Call& call) {
  const bool upper = call.isUpper();
  const int64_t n = call.size(call.n), sides = call.size(call.nrhs);
  const Matrix factor = call.square(), b = call.matrix(call.b, n, sides);
  call.clearInfo();
  solveCholesky(call.stream, upper ? adjoint(factor) : factor, b);
}

void potri(Call& call) {
  const Matrix a = asLower(call);
  reportZeroOnDiagonal(call.stream, a, call.clearInfo());
  const ScratchMatrix inverse(call.stream, a, a.type);
  invertLower(call.stream, a.triangle(false), inverse.view);
  multiplyByAdjoint(call.stream, inverse.view, a);
}

void lauum(Call& call) {
  const Matrix a = asLower(call);
  call.clearInfo();
  multiplyByAdjoint(call.stream, Copy(call.stream, a.triangle(false)).view, a);
}

void trtri(Call& call) {
  call.require(call.diag, call.diag == CUBLAS_DIAG_UNIT || call.diag == CUBLAS_DIAG_NON_UNIT);
  const bool unit = call.diag == CUBLAS_DIAG_UNIT;
  const Matrix a = asLower(call);
  int* info = call.clearInfo();
  if (!unit) reportZeroOnDiagonal(call.stream, a, info);
  const ScratchMatrix inverse(call.stream, a, a.type);
  invertLower(call.stream, a.triangle(false).withUnitDiagonal(unit), inverse.view);
  // A unit diagonal is not stored.
  const int64_t skipped = unit ? 1 : 0;
  copy(call.stream, from(inverse.view, skipped), from(a, skipped).triangle(false));
}

}  // namespace cocl::solver
