// Eigenvalues and eigenvectors.
#include <optional>

#include "runtime/libraries/solver/algorithms.h"
#include "runtime/libraries/solver/call.h"
#include "runtime/libraries/solver/lapack.h"
#include "runtime/libraries/solver/residual.h"

namespace cocl::solver {
namespace {

// Jacobi's method takes several times LAPACK's arithmetic, but a GPU does that for many small matrices at once.
constexpr int64_t kLeastJacobiBatch = 4;
constexpr int64_t kLargestFastJacobi = 32;

// What `info` gets if the iteration fails or cannot start. The Jacobi forms have a value of their own.
int failureOf(const Call& call) { return static_cast<int>(call.jacobi.given() ? call.n + 1 : call.n); }

void solveOnHost(cudaStream_t stream, const Matrix& a, const Matrix& values, bool wantsVectors, int* info,
                 int failure) {
  const Access access = wantsVectors ? Access::Update : Access::Read;
  runOnHost(stream, {{access, a}, {Access::Write, values}, {Access::Write, infos(info, a.batches)}},
            [=](std::span<const Matrix> host) {
              withHostType(a.type, [&]<class T>(T) {
                forEachMember(a, [&](int64_t i) {
                  const Matrix one = member(host[0], i), w = member(host[1], i);
                  const bool solved =
                      isFinite<T>(one) && callLapack<T>(LAPACK_FORMS(syevd, heevd), wantsVectors ? 'V' : 'N', 'L',
                                                        one.rows, dataOf<T>(one), ldOf(one), dataOf<Real<T>>(w)) == 0;
                  if (!solved) fillWithNan({one, w});
                  setInfo(member(host[2], i), solved ? 0 : failure);
                });
              });
            });
}

// The device reduces the matrix and transforms the vectors. The host solves the tridiagonal problem between the two.
void solveByReduction(cudaStream_t stream, const Matrix& a, const Matrix& values, bool wantsVectors, int* info,
                      int failure) {
  const ScratchMatrix tau(stream, sized(a.rows - 1), a.type), vectors(stream, wantsVectors ? a : kNone, a.type);
  const Reflectors q = tridiagonalize(stream, a, tau.view);
  copy(stream, realParts(diagonalOf(a)), values);
  runOnHost(stream,
            {{Access::Update, values},
             {Access::Read, realParts(diagonalOf(from(a, 1)))},
             {Access::Write, vectors.view},
             {Access::Write, infos(info)}},
            [=](std::span<const Matrix> host) {
              withHostType(a.type, [&]<class T>(T) {
                using R = Real<T>;
                const Matrix &d = host[0], &e = host[1], &z = host[2];
                const bool solved = isFinite<R>(d) && isFinite<R>(e) &&
                                    callLapack<T>(LAPACK_FORMS(stedc, stedc), wantsVectors ? 'I' : 'N', d.rows,
                                                  dataOf<R>(d), dataOf<R>(e), dataOf<T>(z), ldOf(z)) == 0;
                if (!solved) fillWithNan({d, z});
                setInfo(host[3], solved ? 0 : failure);
              });
            });
  if (!wantsVectors) return;
  applyQ(stream, q, false, vectors.view);
  copy(stream, vectors.view, a);
}

// `a` is a batch of whole Hermitian matrices, which become their eigenvectors if those are wanted.
void solveHermitian(const Call& call, const Matrix& a, const Matrix& values, bool wantsVectors, int* info) {
  // Programs pad the smaller matrices of a batch with zeros, and turn sorting off so that the padding stays last.
  const bool sorts = !call.batch.given() || !call.jacobi.given() || call.jacobi.value->sorts;
  const bool fillsGpu =
      a.batches >= kLeastJacobiBatch && a.rows <= kLargestFastJacobi && !library::currentDevice().isCpu;
  if (!sorts && a.rows > kLargestForJacobi) unsupported("unsorted eigenvalues of a matrix above order 256");
  if (!sorts || fillsGpu) return diagonalizeByJacobi(call.stream, a, values, sorts, info, failureOf(call));
  if (a.rows <= kLargestOnHost) return solveOnHost(call.stream, a, values, wantsVectors, info, failureOf(call));
  for (int64_t i = 0; i < a.batches; ++i) {
    solveByReduction(call.stream, member(a, i), member(values, i), wantsVectors, info != nullptr ? info + i : nullptr,
                     failureOf(call));
  }
}

// With B = L L^H, the problem A x = lambda B x, A B x = lambda x or B A x = lambda x is a standard one in other
// coordinates.
class Pencil {
 public:
  Pencil(const Call& call, const Matrix& b, bool upper)
      : stream_(call.stream),
        type_(call.itype),
        lower_((upper ? adjoint(b) : b).triangle(false)),
        failure_(stream_, sizeof(int)) {
    check(cudaMemsetAsync(failure_.data(), 0, sizeof(int), stream_));
    factorCholesky(stream_, upper ? b.transposed() : b, failure_.as<int>());
  }

  void makeStandard(const Matrix& a) const {
    for (int side = 0; side < 2; ++side) {
      type_ == CUSOLVER_EIG_TYPE_1 ? blas::solve(stream_, kOne, lower_, a) : multiplyInPlace(adjoint(lower_), a);
      if (side == 0) copy(stream_, adjoint(Copy(stream_, a).view), a);
    }
  }

  void restoreVectors(const Matrix& x) const {
    type_ == CUSOLVER_EIG_TYPE_3 ? multiplyInPlace(lower_, x) : blas::solve(stream_, kOne, adjoint(lower_), x);
  }

  void reportFailure(int* info) const { inheritFailure(stream_, failure_.as<int>(), lower_.rows, info); }

 private:
  void multiplyInPlace(const Matrix& factor, const Matrix& a) const {
    blas::multiply(stream_, kOne, factor, Copy(stream_, a).view, kZero, a);
  }

  cudaStream_t stream_;
  int type_;
  Matrix lower_;
  library::Scratch failure_;
};

double valueOf(const Call& call, const Bound& bound) {
  if (!call.computeType.given()) return bound;
  call.require(bound, bound.address != nullptr);
  return blas::scalarOf(false, {bound.address, blas::realOf(call.a.type)}).real;
}

void checkRange(const Call& call) {
  call.require(call.found.data, call.found.data != nullptr);
  if (call.range == CUSOLVER_EIG_RANGE_V) {
    call.require(call.vu, call.n == 0 || valueOf(call, call.vl) < valueOf(call, call.vu));
  } else if (call.range == CUSOLVER_EIG_RANGE_I) {
    call.require(call.il, call.il >= 1 && call.il <= std::max<int64_t>(call.n, 1));
    call.require(call.iu, call.iu >= std::min(call.il.value, call.n.value) && call.iu <= call.n);
  }
}

struct Selection {
  int64_t first = 0;
  int64_t count = 0;
};

// The caller learns how many eigenvalues lie in an interval, so for that the host waits.
Selection select(const Call& call, const Matrix& values) {
  if (call.range == CUSOLVER_EIG_RANGE_ALL || values.empty()) return {0, values.rows};
  if (call.range == CUSOLVER_EIG_RANGE_I) return {call.il - 1, call.iu - call.il + 1};
  requireNoCapture(call.stream, "eigenvalues in an interval");
  const auto selection = std::make_shared<Selection>();
  runOnHost(call.stream, {{Access::Read, values}},
            [selection, low = valueOf(call, call.vl), high = valueOf(call, call.vu)](std::span<const Matrix> host) {
              withHostType(host[0].type, [&]<class T>(T) {
                for (const double value : elementsOf<Real<T>>(host[0]))
                  selection->first += value <= low ? 1 : 0, selection->count += value > low && value <= high ? 1 : 0;
              });
            });
  check(cudaStreamSynchronize(call.stream));
  return *selection;
}

// LAPACK gives the eigenvalues of a real matrix as all the real parts and then all the imaginary ones.
template <class T>
bool solveGeneral(const Matrix& a, const Matrix& w, const Matrix& left, const Matrix& right) {
  const auto run = [&](auto... values) {
    return callLapack<T>(LAPACK_FORMS(geev, geev), left.empty() ? 'N' : 'V', right.empty() ? 'N' : 'V', a.rows,
                         dataOf<T>(a), ldOf(a), values..., dataOf<T>(left), ldOf(left), dataOf<T>(right),
                         ldOf(right)) == 0;
  };
  if constexpr (kIsReal<T>) {
    if (!run(dataOf<T>(w), dataOf<T>(w) + a.rows)) return false;
    if (!blas::isComplex(w.type)) return true;
    const std::vector<T> parts(dataOf<T>(w), dataOf<T>(w) + 2 * a.rows);
    for (int64_t i = 0; i < a.rows; ++i) dataOf<std::complex<T>>(w)[i] = {parts[i], parts[a.rows + i]};
    return true;
  } else {
    return run(dataOf<T>(w));
  }
}

}  // namespace

// Every form of the Hermitian problem: standard or generalised, whole or in part, alone or in a batch.
void syevd(Call& call) {
  call.require(call.itype, call.itype >= CUSOLVER_EIG_TYPE_1 && call.itype <= CUSOLVER_EIG_TYPE_3);
  const bool wantsVectors = call.wantsVectors(call.jobz);
  call.require(call.range, call.range >= CUSOLVER_EIG_RANGE_ALL && call.range <= CUSOLVER_EIG_RANGE_V);
  const bool upper = call.isUpper();
  const Matrix a = call.square(), b = call.itype.given() ? call.matrix(call.b, a.rows, a.rows) : kNone;
  checkRange(call);
  const Matrix w = call.reals(call.w, a.rows);
  const bool measures = call.startJacobi();
  int* info = call.clearInfo(call.batch);
  cudaStream_t stream = call.stream;

  const Copy vectors(stream, hermitian(a, upper));
  const ScratchMatrix values(stream, w, w.type);
  std::optional<Pencil> pencil;
  if (!b.empty()) pencil.emplace(call, b, upper).makeStandard(vectors.view);
  const Copy standard(stream, measures ? vectors.view : kNone);
  if (!a.empty()) solveHermitian(call, vectors.view, values.view, wantsVectors || measures, info);
  if (measures) recordResidual(stream, standard.view, vectors.view, vectors.view, values.view, *call.jacobi);
  if (pencil) pencil->reportFailure(info);

  const auto [first, count] = select(call, values.view);
  if (call.found.data.given() && call.found.type == CUDA_R_64I) *static_cast<int64_t*>(call.found.data.value) = count;
  if (call.found.data.given() && call.found.type == CUDA_R_32I)
    *static_cast<int*>(call.found.data.value) = static_cast<int>(count);
  // NVIDIA's library goes on with the eigenvalues after the selected ones, and its samples read those.
  const int64_t rest = a.rows - first;
  copy(stream, from(values.view, first), rowsOf(w, 0, rest));
  if (!wantsVectors) return;
  if (pencil) pencil->restoreVectors(from(vectors.view, 0, first));
  copy(stream, from(vectors.view, 0, first), columnsOf(a, 0, rest));
}

void geev(Call& call) {
  const bool wantsLeft = call.wantsVectors(call.jobvl), wantsRight = call.wantsVectors(call.jobz);
  const Matrix a = call.square();
  const int64_t n = a.rows;
  const cudaDataType complex = blas::isDouble(a.type) ? CUDA_C_64F : CUDA_C_32F;
  const Matrix w = call.w.type == complex ? call.matrix(call.w, n, 1, complex) : call.matrix(call.w, 2 * n, 1);
  const Matrix left = wantsLeft ? call.matrix(call.u, n, n) : kNone,
               right = wantsRight ? call.matrix(call.v, n, n) : kNone;
  const Matrix info = infos(call.clearInfo());
  runOnHost(
      call.stream,
      {{Access::Read, a}, {Access::Write, w}, {Access::Write, left}, {Access::Write, right}, {Access::Write, info}},
      [failure = failureOf(call)](std::span<const Matrix> host) {
        withHostType(host[0].type, [&]<class T>(T) {
          const bool solved = isFinite<T>(host[0]) && solveGeneral<T>(host[0], host[1], host[2], host[3]);
          if (!solved) fillWithNan({host[1], host[2], host[3]});
          setInfo(host[4], solved ? 0 : failure);
        });
      });
}

}  // namespace cocl::solver
