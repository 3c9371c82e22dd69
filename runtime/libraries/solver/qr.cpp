// The QR factorisation, and products with Householder reflectors in all of LAPACK's layouts.
#include <algorithm>

#include "runtime/libraries/solver/algorithms.h"
#include "runtime/libraries/solver/call.h"

namespace cocl::solver {
namespace {

constexpr int64_t kPanel = 64;

// LAPACK's larft: the triangle T of H(0) H(1) ... = I - V T V^H, for whole vectors.
// With D = diag(tau), and S the part of V^H V above the diagonal, T solves (I + D S) T = D. That holds where tau is 0
// too.
void formTriangle(cudaStream_t stream, const Matrix& v, const Matrix& tau, const Matrix& t) {
  const ScratchMatrix products(stream, t, t.type);
  const Matrix scales = tau.repeated(t.columns);
  blas::multiply(stream, kOne, adjoint(v), v, kZero, products.view);
  blas::combine(stream, kOne, products.view, kZero, products.view, products.view, &scales);
  blas::assign(stream, scales.banded(0, 0), t);
  blas::solve(stream, kOne, products.view.triangle(true).withUnitDiagonal(), t);
}

Matrix wholeVectors(const Matrix& stored) { return stored.triangle(false).withUnitDiagonal(); }

// applyQ for a few reflectors without a shift, as three products.
void applyPanel(cudaStream_t stream, const Matrix& stored, const Matrix& tau, bool isAdjoint, const Matrix& c) {
  if (c.empty()) return;
  const int64_t width = stored.columns;
  const Copy v(stream, wholeVectors(stored));
  const ScratchMatrix t(stream, sized(width, width), c.type);
  const ScratchMatrix sums(stream, sized(width, c.columns), c.type), scaled(stream, sums.view, c.type);
  formTriangle(stream, v.view, tau, t.view);
  blas::multiply(stream, kOne, adjoint(v.view), c, kZero, sums.view);
  blas::multiply(stream, kOne, isAdjoint ? adjoint(t.view) : t.view, sums.view, kZero, scaled.view);
  blas::multiply(stream, kMinusOne, v.view, scaled.view, kOne, c);
}

// Of an identity, each panel changes only the columns from its own first one on.
void applyPanels(cudaStream_t stream, const Reflectors& q, bool isAdjoint, const Matrix& c, bool isIdentity) {
  const int64_t count = q.tau.rows, panels = blas::divideRoundingUp(count, kPanel);
  for (int64_t i = 0; i < panels; ++i) {
    const int64_t first = (isAdjoint ? i : panels - 1 - i) * kPanel, top = first + q.shift;
    const int64_t width = std::min(kPanel, count - first);
    applyPanel(stream, columnsOf(from(q.vectors, top, first), 0, width), rowsOf(q.tau, first, width), isAdjoint,
               from(c, top, isIdentity ? top : 0));
  }
}

// What sytrd left, as if it had worked below the diagonal.
Reflectors tridiagonalReflectors(const Call& call, int64_t n, bool upper) {
  const Matrix a = call.matrix(call.a, n, n), tau = call.matrix(call.tau, std::max<int64_t>(n - 1, 0), 1);
  return {reversed(a, upper), reversed(tau, upper), 1};
}

// A complex Q has an adjoint and no transpose. For a real one they are the same.
bool wantsAdjoint(const Call& call) {
  const bool isTranspose = call.trans == CUBLAS_OP_T && !blas::isComplex(call.a.type);
  call.require(call.trans, call.trans == CUBLAS_OP_N || call.trans == CUBLAS_OP_C || isTranspose);
  return call.trans != CUBLAS_OP_N;
}

// The transpose of c Q is conj(Q)^H c^T.
void applyFromSide(cudaStream_t stream, bool left, const Reflectors& q, bool isAdjoint, const Matrix& c) {
  applyQ(stream, q.conjugated(!left), isAdjoint == left, left ? c : c.transposed());
}

}  // namespace

Reflectors factorQr(cudaStream_t stream, const Matrix& a, const Matrix& tau) {
  for (int64_t first = 0; first < tau.rows; first += kPanel) {
    const int64_t width = std::min(kPanel, tau.rows - first);
    const Matrix panel = columnsOf(from(a, first, first), 0, width), scales = rowsOf(tau, first, width);
    factorQrPanel(stream, panel, scales);
    applyPanel(stream, panel, scales, true, from(a, first, first + width));
  }
  return {a, tau};
}

void applyQ(cudaStream_t stream, const Reflectors& q, bool adjoint, const Matrix& c) {
  if (c.rowStep > 0) return applyPanels(stream, q, adjoint, c, false);
  // Products are fast only with positive steps.
  const Copy forward(stream, c);
  applyPanels(stream, q, adjoint, forward.view, false);
  copy(stream, forward.view, c);
}

void formQ(cudaStream_t stream, const Reflectors& q, const Matrix& out) {
  const ScratchMatrix result(stream, out, out.type);
  setToIdentity(stream, result.view);
  applyPanels(stream, q, false, result.view, true);
  copy(stream, result.view, out);
}

QrCopy::QrCopy(cudaStream_t stream, const Matrix& a)
    : stream_(stream),
      factors_(stream, a),
      tau_(stream, sized(a.columns), a.type),
      q(factorQr(stream, factors_.view, tau_.view)),
      r(rowsOf(factors_.view, 0, a.columns).triangle(true)) {}

void QrCopy::solve(const Matrix& b, const Matrix& x) const {
  const Copy turned(stream_, b);
  applyQ(stream_, q, true, turned.view);
  copy(stream_, rowsOf(turned.view, 0, x.rows), x);
  blas::solve(stream_, kOne, r, x);
}

void geqrf(Call& call) {
  const int64_t m = call.size(call.m), n = call.size(call.n);
  const Matrix a = call.matrix(call.a, m, n), tau = call.matrix(call.tau, std::min(m, n), 1);
  call.clearInfo();
  factorQr(call.stream, a, tau);
}

void orgqr(Call& call) {
  const int64_t m = call.size(call.m);
  call.require(call.n, call.n >= 0 && call.n <= m);
  call.require(call.k, call.k >= 0 && call.k <= call.n);
  const Matrix a = call.matrix(call.a, m, call.n), tau = call.matrix(call.tau, call.k, 1);
  call.clearInfo();
  formQ(call.stream, {a, tau}, a);
}

void ormqr(Call& call) {
  const bool left = call.isLeft(), isAdjoint = wantsAdjoint(call);
  const int64_t m = call.size(call.m), n = call.size(call.n), order = left ? m : n;
  call.require(call.k, call.k >= 0 && call.k <= order);
  const Reflectors q{call.matrix(call.a, order, call.k), call.matrix(call.tau, call.k, 1)};
  const Matrix c = call.matrix(call.c, m, n);
  call.clearInfo();
  applyFromSide(call.stream, left, q, isAdjoint, c);
}

void orgtr(Call& call) {
  const bool upper = call.isUpper();
  const Reflectors q = tridiagonalReflectors(call, call.size(call.n), upper);
  call.clearInfo();
  formQ(call.stream, q, q.vectors);
}

void ormtr(Call& call) {
  const bool left = call.isLeft(), upper = call.isUpper(), isAdjoint = wantsAdjoint(call);
  const int64_t m = call.size(call.m), n = call.size(call.n);
  const Reflectors q = tridiagonalReflectors(call, left ? m : n, upper);
  const Matrix c = call.matrix(call.c, m, n);
  call.clearInfo();
  applyFromSide(call.stream, left, q, isAdjoint, reversed(c, upper));
}

// The rows of P^H are the columns of conj(P), and gebrd stores the vectors of that in rows.
void orgbr(Call& call) {
  const bool left = call.isLeft();
  const int64_t m = call.size(call.m), n = call.size(call.n), k = call.size(call.k);
  const int64_t order = left ? m : n, wanted = left ? n : m;
  call.require(call.n, wanted <= order && wanted >= std::min(order, k));
  const Matrix a = call.matrix(call.a, m, n), out = left ? a : a.transposed();
  const int64_t shift = (left ? order < k : order <= k) ? 1 : 0;
  const Matrix tau = call.matrix(call.tau, std::clamp<int64_t>(order - shift, 0, k), 1);
  call.clearInfo();
  formQ(call.stream, {out, tau.conjugated(!left), shift}, out);
}

void larft(Call& call) {
  const bool backward = call.direct == CUBLAS_DIRECT_BACKWARD, inRows = call.storev == CUBLAS_STOREV_ROWWISE;
  require(backward || call.direct == CUBLAS_DIRECT_FORWARD);
  require(inRows || call.storev == CUBLAS_STOREV_COLUMNWISE);
  const int64_t n = call.size(call.n), k = call.size(call.k);
  require(k <= n);
  const Matrix stored = inRows ? adjoint(call.matrix(call.a, k, n)) : call.matrix(call.a, n, k);
  const Matrix tau = call.matrix(call.tau, k, 1), out = call.matrix(call.c, k, k);
  const Copy v(call.stream, wholeVectors(reversed(stored, backward)));
  const ScratchMatrix t(call.stream, out, out.type);
  formTriangle(call.stream, v.view, reversed(tau, backward), t.view);
  copy(call.stream, t.view, reversed(out, backward).triangle(true));
}

}  // namespace cocl::solver
