// Singular values and vectors.
#include <random>

#include "runtime/libraries/solver/algorithms.h"
#include "runtime/libraries/solver/call.h"
#include "runtime/libraries/solver/lapack.h"
#include "runtime/libraries/solver/residual.h"

namespace cocl::solver {
namespace {

// Where the results of a = u diag(s) v^H go. The vectors are column-major, and both or neither are kNone. They have a
// column for each singular value, or else are square.
struct Svd {
  [[nodiscard]] Svd ofAdjoint() const { return {s, v, u, info, failure}; }
  [[nodiscard]] Svd ofMember(int64_t i) const {
    return {member(s, i), member(u, i), member(v, i), info != nullptr ? info + i : nullptr, failure};
  }

  Matrix s;
  Matrix u;
  Matrix v;
  int* info;
  int failure;  // what `info` gets if the iteration fails or cannot start
};

// Room for the results.
struct ScratchSvd {
  ScratchSvd(cudaStream_t stream, const Matrix& a, int64_t leftVectors, int64_t rightVectors, int* info, int failure)
      : s(stream, sized(std::min(a.rows, a.columns)).batched(a.batches), blas::realOf(a.type)),
        u(stream, sized(a.rows, leftVectors).batched(a.batches), a.type),
        v(stream, sized(a.columns, rightVectors).batched(a.batches), a.type),
        results{s.view, u.view, v.view, info, failure} {}

  ScratchMatrix s, u, v;
  Svd results;
};

// LAPACK gives the adjoint of v, in the type From.
template <class T, class From>
void storeAdjoint(const std::vector<From>& source, const Matrix& v) {
  for (int64_t j = 0; j < v.columns; ++j) {
    for (int64_t i = 0; i < v.rows; ++i) dataOf<T>(v)[i + j * v.rows] = conjugateOf(source[j + i * v.columns]);
  }
}

template <class T>
bool decomposeWhole(const Matrix& a, const Matrix& s, const Matrix& u, const Matrix& v) {
  const char job = u.empty() ? 'N' : (u.columns == a.rows ? 'A' : 'S');
  std::vector<T> adjoint(v.rows * v.columns);
  if (!isFinite<T>(a) || callLapack<T>(LAPACK_FORMS(gesdd, gesdd), job, a.rows, a.columns, dataOf<T>(a), ldOf(a),
                                       dataOf<Real<T>>(s), dataOf<T>(u), ldOf(u), adjoint.data(), ldOf(v)) != 0)
    return false;
  storeAdjoint<T>(adjoint, v);
  return true;
}

// A bidiagonal matrix is real, whatever T is.
template <class T>
bool decomposeBidiagonal(const Matrix& e, const Matrix& d, const Matrix& u, const Matrix& v) {
  using R = Real<T>;
  std::vector<R> left(u.rows * u.columns), right(left.size());
  if (!isFinite<R>(d) || !isFinite<R>(e) ||
      callLapack<R>(std::make_tuple(LAPACKE_sbdsdc, LAPACKE_dbdsdc), 'U', u.empty() ? 'N' : 'I', d.rows, dataOf<R>(d),
                    dataOf<R>(e), left.data(), ldOf(u), right.data(), ldOf(v), nullptr, nullptr) != 0)
    return false;
  std::ranges::copy(left, dataOf<T>(u));
  storeAdjoint<T>(right, v);
  return true;
}

// `input` is a batch of whole matrices, or the superdiagonal of one whose diagonal is in out.s.
void decomposeOnHost(cudaStream_t stream, cudaDataType type, const Matrix& input, bool isBidiagonal, const Svd& out) {
  runOnHost(stream,
            {{Access::Read, input},
             {isBidiagonal ? Access::Update : Access::Write, out.s},
             {Access::Write, out.u},
             {Access::Write, out.v},
             {Access::Write, infos(out.info, input.batches)}},
            [=](std::span<const Matrix> host) {
              withHostType(type, [&]<class T>(T) {
                forEachMember(input, [&](int64_t i) {
                  const Matrix s = member(host[1], i), u = member(host[2], i), v = member(host[3], i);
                  const bool solved =
                      (isBidiagonal ? decomposeBidiagonal<T> : decomposeWhole<T>)(member(host[0], i), s, u, v);
                  if (!solved) fillWithNan({s, u, v});
                  setInfo(member(host[4], i), solved ? 0 : out.failure);
                });
              });
            });
}

// The left vectors of a = Q M, for a square M, are Q times those of M with an identity below. This makes the identity,
// and returns the results for M.
Svd ofSquareFactor(cudaStream_t stream, const Svd& out) {
  if (out.u.empty()) return out;
  setToIdentity(stream, out.u);
  return {out.s, out.u.block(0, 0, out.s.rows, out.s.rows), out.v, out.info, out.failure};
}

// It leaves `a` as it is, which may be any view of a batch.
void decompose(cudaStream_t stream, const Matrix& a, const Svd& out) {
  if (a.rows < a.columns) return decompose(stream, adjoint(a), out.ofAdjoint());
  if (a.empty()) return setToIdentity(stream, out.u);
  if (a.rows <= kLargestOnHost) return decomposeOnHost(stream, a.type, a, false, out);
  if (a.batches > 1) {
    for (int64_t i = 0; i < a.batches; ++i) decompose(stream, member(a, i), out.ofMember(i));
    return;
  }

  // QR reads the matrix once for each panel, and a bidiagonal reduction twice for each column.
  if (a.columns <= kLargestOnHost || a.rows >= 3 * a.columns / 2) {
    const QrCopy qr(stream, a);
    decompose(stream, qr.r, ofSquareFactor(stream, out));
    if (!out.u.empty()) applyQ(stream, qr.q, false, out.u);
    return;
  }
  const Copy reduced(stream, a);
  const ScratchMatrix leftTau(stream, sized(a.columns), a.type), rightTau(stream, sized(a.columns - 1), a.type);
  const auto [left, right] = bidiagonalize(stream, reduced.view, leftTau.view, rightTau.view);
  copy(stream, realParts(diagonalOf(reduced.view)), out.s);
  decomposeOnHost(stream, a.type, realParts(diagonalOf(from(reduced.view, 0, 1))), true, ofSquareFactor(stream, out));
  if (out.u.empty()) return;
  applyQ(stream, left, false, out.u);
  applyQ(stream, right, false, out.v);
}

// Replaces the columns by an orthonormal basis of their span.
void orthonormalize(cudaStream_t stream, const Matrix& a) {
  const ScratchMatrix tau(stream, sized(a.columns), a.type);
  formQ(stream, factorQr(stream, a, tau.view), a);
}

// The same numbers in every call, so that results repeat.
void fillAtRandom(cudaStream_t stream, const Matrix& a) {
  runOnHost(stream, {{Access::Write, a}}, [](std::span<const Matrix> host) {
    std::mt19937 generator;  // NOLINT(bugprone-random-generator-seed)
    withHostType(host[0].type, [&]<class T>(T) {
      std::normal_distribution<Real<T>> normal;
      std::ranges::generate(elementsOf<T>(host[0]), [&] { return normal(generator); });
    });
  });
}

// How many vectors one of gesvd's jobs asks for.
int64_t vectorsFor(const Call& call, const Argument<int>& job, int64_t all, int64_t some) {
  call.require(job, job == 'A' || job == 'S' || job == 'O' || job == 'N');
  return job == 'N' ? 0 : (job == 'A' ? all : some);
}

}  // namespace

void gesvd(Call& call) {
  const int64_t m = call.m, n = call.n, least = std::min(m, n);
  const int64_t left = vectorsFor(call, call.jobu, m, least), right = vectorsFor(call, call.jobv, n, least);
  call.require(call.jobv, call.jobu != 'O' || call.jobv != 'O');
  const int64_t rows = call.size(call.m);
  const Matrix a = call.matrix(call.a, rows, call.size(call.n)), s = call.reals(call.s, least);
  const Matrix u = call.jobu == 'O' || left == 0 ? columnsOf(a, 0, left) : call.matrix(call.u, m, left);
  const Matrix vh = call.jobv == 'O' || right == 0 ? rowsOf(a, 0, right) : call.matrix(call.v, right, n);
  const int64_t fewest = left + right > 0 ? least : 0;
  const ScratchSvd svd(call.stream, a, std::max(left, fewest), std::max(right, fewest), call.clearInfo(),
                       static_cast<int>(least));
  decompose(call.stream, a, svd.results);
  copy(call.stream, svd.s.view, s);
  copy(call.stream, columnsOf(svd.u.view, 0, left), u);
  copy(call.stream, adjoint(columnsOf(svd.v.view, 0, right)), vh);
}

// Also gesvdp, which has the same results.
void gesvdj(Call& call) {
  const bool wantsVectors = call.wantsVectors(call.jobz);
  const int64_t m = call.size(call.m), n = call.size(call.n), least = std::min(m, n);
  const Matrix a = call.matrix(call.a, m, n), s = call.reals(call.s, least);
  const Matrix u = wantsVectors ? call.matrix(call.u, m, call.econ != 0 ? least : m) : kNone;
  const Matrix v = wantsVectors ? call.matrix(call.v, n, call.econ != 0 ? least : n) : kNone;
  const bool measures = call.startJacobi();
  // This is how much gesvdp disturbed the matrix.
  if (call.errors != nullptr) *call.errors.value = 0;

  const int64_t own = measures && !wantsVectors ? least : 0;
  const ScratchSvd scratch(call.stream, a, own, own, call.clearInfo(call.batch), static_cast<int>(least + 1));
  Svd out = scratch.results;
  out.s = s;
  if (wantsVectors) out.u = u, out.v = v;
  decompose(call.stream, a, out);
  if (measures) recordResidual(call.stream, a, columnsOf(out.v, 0, least), columnsOf(out.u, 0, least), s, *call.jacobi);
}

void gesvda(Call& call) {
  const bool wantsVectors = call.wantsVectors(call.jobz), measures = call.errors != nullptr;
  const int64_t m = call.size(call.m), n = call.size(call.n), least = std::min(m, n), rank = call.k;
  call.require(call.k, rank >= 0 && rank <= least);
  const Matrix a = call.matrix(call.a, m, n), s = call.reals(call.s, rank);
  const Matrix u = wantsVectors ? call.matrix(call.u, m, rank) : kNone;
  const Matrix v = wantsVectors ? call.matrix(call.v, n, rank) : kNone;
  if (measures) requireNoCapture(call.stream, "gesvda's residuals");

  const int64_t vectors = wantsVectors || measures ? least : 0;
  const ScratchSvd svd(call.stream, a, vectors, vectors, call.clearInfo(call.batch), static_cast<int>(least + 1));
  decompose(call.stream, a, svd.results);
  const Matrix left = columnsOf(svd.u.view, 0, rank), right = columnsOf(svd.v.view, 0, rank);
  copy(call.stream, rowsOf(svd.s.view, 0, rank), s);
  copy(call.stream, left, u);
  copy(call.stream, right, v);
  if (!measures) return;
  // The caller's array may be gone once the call returns.
  const auto norms = std::make_shared<std::vector<double>>(call.batch);
  measureResiduals(call.stream, a, right, left, s,
                   [norms](std::span<const double> all) { norms->assign(all.begin(), all.end()); });
  check(cudaStreamSynchronize(call.stream));
  std::ranges::copy(*norms, call.errors.value);
}

// The randomised subspace iteration of Halko, Martinsson and Tropp.
void gesvdr(Call& call) {
  call.require(call.jobu, call.jobu == 'S' || call.jobu == 'N');
  call.require(call.jobv, call.jobv == 'S' || call.jobv == 'N');
  const int64_t m = call.size(call.m), n = call.size(call.n), rank = call.k;
  call.require(call.k, rank >= 0 && rank <= std::min(m, n));
  const int64_t width = std::min({rank + call.size(call.extra), m, n}), powers = call.size(call.powers);
  const Matrix a = call.matrix(call.a, m, n), s = call.reals(call.s, rank);
  const Matrix u = call.jobu == 'S' ? call.matrix(call.u, m, rank) : kNone;
  const Matrix v = call.jobv == 'S' ? call.matrix(call.v, n, rank) : kNone;
  cudaStream_t stream = call.stream;

  const ScratchMatrix basis(stream, sized(m, width), a.type), image(stream, sized(n, width), a.type);
  fillAtRandom(stream, image.view);
  for (int64_t power = 0; power <= powers; ++power) {
    if (power > 0) orthonormalize(stream, image.view);
    blas::multiply(stream, kOne, a, image.view, kZero, basis.view);
    orthonormalize(stream, basis.view);
    blas::multiply(stream, kOne, adjoint(a), basis.view, kZero, image.view);
  }
  // Now `a` is near to basis image^H.
  const ScratchSvd svd(stream, adjoint(image.view), width, width, call.clearInfo(), static_cast<int>(width));
  decompose(stream, adjoint(image.view), svd.results);
  copy(stream, rowsOf(svd.s.view, 0, rank), s);
  blas::multiply(stream, kOne, basis.view, columnsOf(svd.u.view, 0, rank), kZero, u);
  copy(stream, columnsOf(svd.v.view, 0, rank), v);
}

}  // namespace cocl::solver
