// The LU factorisation, and the solvers of general systems.
#include <algorithm>

#include "runtime/libraries/solver/algorithms.h"
#include "runtime/libraries/solver/call.h"

namespace cocl::solver {
namespace {

constexpr int64_t kPanel = 128;

// The solvers with iterative refinement factor in the matrix's own precision, so they need no iterations.
void startRefinement(Call& call) {
  if (call.refinement.given()) {
    const auto& params = initialized(call.refinement.value, CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED);
    initialized(call.history.value, CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED).mostIterations = params.mostIterations;
    require(params.type.has_value(), CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC);
    call.a.type.value = call.b.type.value = call.c.type.value = *params.type;
  }
  if (call.iterations != nullptr) *call.iterations.value = 0;
}

}  // namespace

void factorLu(cudaStream_t stream, const Matrix& a, const Pivots& pivots, int* info) {
  const int64_t steps = std::min(a.rows, a.columns);
  for (int64_t first = 0; first < steps; first += kPanel) {
    const int64_t width = std::min(kPanel, steps - first), next = first + width;
    factorLuPanel(stream, a, first, width, pivots, info);
    exchangeRows(stream, columnsOf(a, 0, first), first, width, pivots);
    exchangeRows(stream, from(a, 0, next), first, width, pivots);
    const Matrix panel = columnsOf(from(a, first, first), 0, width), upper = rowsOf(from(a, first, next), 0, width);
    blas::solve(stream, kOne, rowsOf(panel, 0, width).triangle(false).withUnitDiagonal(), upper);
    blas::multiply(stream, kMinusOne, from(panel, width), upper, kOne, from(a, next, next));
  }
}

void solveLu(cudaStream_t stream, const Matrix& lu, const Pivots& pivots, const Matrix& b) {
  exchangeRows(stream, b, 0, b.rows, pivots);
  blas::solve(stream, kOne, lu.triangle(false).withUnitDiagonal(), b);
  blas::solve(stream, kOne, lu.triangle(true), b);
}

void getrf(Call& call) {
  const int64_t m = call.size(call.m), n = call.size(call.n);
  const Matrix a = call.matrix(call.a, m, n);
  factorLu(call.stream, a, call.pivots(), call.clearInfo());
}

void getrs(Call& call) {
  call.require(call.trans, call.trans >= CUBLAS_OP_N && call.trans <= CUBLAS_OP_C);
  const int64_t n = call.size(call.n), sides = call.size(call.nrhs);
  const Matrix lu = call.square(), b = call.matrix(call.b, n, sides);
  call.clearInfo();
  if (call.trans == CUBLAS_OP_N) return solveLu(call.stream, lu, call.pivots(), b);
  const Matrix transposed = lu.transposed().conjugated(call.trans == CUBLAS_OP_C);
  blas::solve(call.stream, kOne, transposed.triangle(false), b);
  blas::solve(call.stream, kOne, transposed.triangle(true).withUnitDiagonal(), b);
  exchangeRows(call.stream, b, 0, n, call.pivots(), true);
}

// The routine is not told the number of rows, so the leading dimension bounds them.
void laswp(Call& call) {
  const Matrix a = call.matrix(call.a, call.a.ld, call.size(call.n));
  if (call.increment == 0 || call.iu < call.il) return;
  require(call.il >= 1 && call.iu <= a.rows && call.ipiv.data != nullptr);
  const int64_t first = call.il - 1, step = std::abs(call.increment);
  // LAPACK finds the first exchange in the row's own place, whatever the increment.
  const Pivots pivots{.data = call.ipiv.data, .offset = first - first * step, .step = step};
  exchangeRows(call.stream, a, first, call.iu - first, pivots, call.increment < 0);
}

void gesv(Call& call) {
  startRefinement(call);
  const int64_t n = call.size(call.n), sides = call.size(call.nrhs);
  const Matrix a = call.square(), b = call.matrix(call.b, n, sides), x = call.matrix(call.c, n, sides);
  const Copy lu(call.stream, a);
  const library::Scratch ownPivots(call.stream, call.ipiv.data == nullptr ? n * sizeof(int) : 0);
  const Pivots pivots = call.ipiv.data == nullptr ? Pivots{ownPivots.data()} : call.pivots();
  factorLu(call.stream, lu.view, pivots, call.clearInfo());
  copy(call.stream, b, x);
  solveLu(call.stream, lu.view, pivots, x);
}

void gels(Call& call) {
  startRefinement(call);
  const int64_t m = call.size(call.m), n = call.size(call.n), sides = call.size(call.nrhs);
  if (m < n) unsupported("gels for an underdetermined system");
  const Matrix a = call.matrix(call.a, m, n), b = call.matrix(call.b, m, sides), x = call.matrix(call.c, n, sides);
  const QrCopy qr(call.stream, a);
  reportZeroOnDiagonal(call.stream, qr.r, call.clearInfo());
  qr.solve(b, x);
}

}  // namespace cocl::solver
