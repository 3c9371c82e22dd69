// The reductions to tridiagonal and bidiagonal form, by the blocked method of Dongarra, Hammarling and Sorensen.
#include <algorithm>

#include "runtime/libraries/solver/algorithms.h"
#include "runtime/libraries/solver/call.h"

namespace cocl::solver {
namespace {

constexpr int64_t kPanel = 32;

// The matrix a - p q^T. Each reflection adds a column to p and q. So it only reads `a`, and a panel of them changes it
// with one product.
struct Deferred {
  [[nodiscard]] Deferred transposed() const { return {stream, a.transposed(), q, p, sums}; }

  // Brings a column of `a` up to date from this row down, with `used` columns of p and q. Returns that part.
  [[nodiscard]] Matrix refresh(int64_t row, int64_t column, int64_t used) const {
    const Matrix x = columnsOf(from(a, row, column), 0, 1);
    blas::multiply(stream, kMinusOne, columnsOf(from(p, row), 0, used), q.block(column, 0, 1, used).transposed(), kOne,
                   x);
    return x;
  }

  // Turns x, which is a column from this row down, into a reflector. Its adjoint is applied to the columns to the right
  // of `column`, as the column `used` of p and q.
  void reflect(const Matrix& x, int64_t row, int64_t column, int64_t used, const Matrix& tau) const {
    const Matrix left = from(p, row), right = from(q, column + 1);
    const Matrix v = columnsOf(left, used, 1), y = columnsOf(right, used, 1), earlier = rowsOf(sums, 0, used);
    makeReflector(stream, x, tau, v);
    const Scalar factor = scalarAt(tau.conjugated());
    blas::multiply(stream, factor, from(a, row, column + 1).transposed(), v.conjugated(), kZero, y);
    blas::multiply(stream, factor, columnsOf(left, 0, used).transposed(), v.conjugated(), kZero, earlier);
    blas::multiply(stream, kMinusOne, columnsOf(right, 0, used), earlier, kOne, y);
  }

  // Brings `a` up to date from this row and column on.
  void flush(int64_t corner, int64_t used) const {
    blas::multiply(stream, kMinusOne, columnsOf(from(p, corner), 0, used),
                   columnsOf(from(q, corner), 0, used).transposed(), kOne, from(a, corner, corner));
  }

  cudaStream_t stream;
  Matrix a;
  Matrix p;
  Matrix q;
  Matrix sums;
};

// Calls `step` for each column, with the number of columns of p and q that are in use. It must add two.
template <class Step>
void reduceInPanels(cudaStream_t stream, const Matrix& a, const Step& step) {
  const ScratchMatrix p(stream, sized(a.rows, 2 * kPanel), a.type), q(stream, sized(a.columns, 2 * kPanel), a.type);
  const ScratchMatrix sums(stream, sized(2 * kPanel), a.type);
  const Deferred deferred{stream, a, p.view, q.view, sums.view};
  for (int64_t j = 0; j < a.columns; ++j) {
    step(deferred, j, 2 * (j % kPanel));
    if ((j + 1) % kPanel == 0) deferred.flush(j + 1, 2 * kPanel);
  }
}

}  // namespace

Reflectors tridiagonalize(cudaStream_t stream, const Matrix& a, const Matrix& tau) {
  reduceInPanels(stream, a, [&](const Deferred& deferred, int64_t j, int64_t used) {
    const Matrix x = from(deferred.refresh(j, j, used), 1);
    if (x.empty()) return;
    deferred.reflect(x, j + 1, j, used, from(tau, j));
    completeReflection(stream, from(tau, j), from(deferred.p, j + 1, used), from(deferred.q, j + 1, used));
  });
  return {a, tau, 1};
}

// A reflection from the right is one from the left of the transpose, with everything conjugated.
Bidiagonal bidiagonalize(cudaStream_t stream, const Matrix& a, const Matrix& leftTau, const Matrix& rightTau) {
  reduceInPanels(stream, a, [&](const Deferred& deferred, int64_t j, int64_t used) {
    deferred.reflect(deferred.refresh(j, j, used), j, j, used, from(leftTau, j));
    if (j + 1 == a.columns) return;
    const Deferred transposed = deferred.transposed();
    transposed.reflect(transposed.refresh(j + 1, j, used + 1), j + 1, j, used + 1, from(rightTau, j));
  });
  return {{a, leftTau}, Reflectors{a.transposed(), rightTau, 1}.conjugated()};
}

void sytrd(Call& call) {
  const bool upper = call.isUpper();
  const Matrix a = reversed(call.square(), upper);
  const int64_t n = a.rows, reflectors = std::max<int64_t>(n - 1, 0);
  const Matrix d = call.reals(call.d, n), e = call.reals(call.e, reflectors),
               tau = call.matrix(call.tau, reflectors, 1);
  call.clearInfo();
  const Copy whole(call.stream, hermitian(a, false));
  tridiagonalize(call.stream, whole.view, reversed(tau, upper));
  copy(call.stream, whole.view, hermitian(a, false));
  copy(call.stream, realParts(diagonalOf(whole.view)), reversed(d, upper));
  copy(call.stream, realParts(diagonalOf(from(whole.view, 1))), reversed(e, upper));
}

void gebrd(Call& call) {
  const int64_t m = call.size(call.m), n = call.size(call.n), reflectors = std::max<int64_t>(n - 1, 0);
  if (m < n) unsupported("gebrd for a matrix with fewer rows than columns");
  const Matrix a = call.matrix(call.a, m, n), d = call.reals(call.d, n), e = call.reals(call.e, reflectors);
  const Matrix leftTau = call.matrix(call.tau, n, 1), rightTau = call.matrix(call.taup, n, 1);
  call.clearInfo();
  const Bidiagonal result = bidiagonalize(call.stream, a, leftTau, rowsOf(rightTau, 0, reflectors));
  copy(call.stream, result.right.tau, rowsOf(rightTau, 0, reflectors));
  blas::combine(call.stream, kZero, rightTau, kZero, rightTau, from(rightTau, reflectors));
  copy(call.stream, realParts(diagonalOf(a)), d);
  copy(call.stream, realParts(diagonalOf(from(a, 0, 1))), e);
}

}  // namespace cocl::solver
