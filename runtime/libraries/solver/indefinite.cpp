// Symmetric indefinite matrices. Bunch and Kaufman's pivots decide each next step, so the host does all the work.
#include <numeric>
#include <optional>

#include "runtime/libraries/solver/call.h"
#include "runtime/libraries/solver/lapack.h"

namespace cocl::solver {
namespace {

Matrix storedPivots(const Call& call, int64_t n) {
  return call.ipiv.data == nullptr ? kNone : call.matrix(call.ipiv, n, 1, call.ipiv.type);
}

// Returns nothing if they would lead LAPACK outside the matrix: negative ones come in pairs.
std::optional<std::vector<int>> checkedPivots(const Matrix& onHost, int64_t n) {
  std::vector<int64_t> pivots(n);
  if (onHost.empty()) {
    std::iota(pivots.begin(), pivots.end(), 1);
  } else if (onHost.type == CUDA_R_64I) {
    std::ranges::copy(elementsOf<int64_t>(onHost), pivots.begin());
  } else {
    std::ranges::copy(elementsOf<int>(onHost), pivots.begin());
  }
  for (int64_t i = 0; i < n; i += pivots[i] < 0 ? 2 : 1) {
    const int64_t pivot = pivots[i];
    if (pivot == 0 || pivot > n || pivot < -n) return std::nullopt;
    if (pivot < 0 && (i + 1 == n || pivots[i + 1] != pivot)) return std::nullopt;
  }
  return std::vector<int>(pivots.begin(), pivots.end());
}

// LAPACK has no L D L^T without pivots. Returns the place of the first zero in D.
template <class T>
int factorWithoutPivots(const Matrix& onHost, bool upper) {
  const int64_t n = onHost.rows;
  const Matrix lower = reversed(onHost, upper);
  T* const corner = dataOf<T>(lower);
  const auto a = [&](int64_t row, int64_t column) -> T& {
    return corner[row * lower.rowStep + column * lower.columnStep];
  };
  for (int64_t j = 0; j < n; ++j) {
    if (a(j, j) == T{}) return static_cast<int>(upper ? n - j : j + 1);
    for (int64_t column = j + 1; column < n; ++column) {
      const T multiplier = a(column, j) / a(j, j);
      for (int64_t row = column; row < n; ++row) a(row, column) -= a(row, j) * multiplier;
      a(column, j) = multiplier;
    }
  }
  return 0;
}

char letterOf(bool upper) { return upper ? 'U' : 'L'; }

// The `_work` forms do not refuse a NaN, which is as harmless here as in any other factorisation.
template <class T>
int factor(bool upper, const Matrix& a, const Matrix& pivots) {
  if (pivots.empty()) return factorWithoutPivots<T>(a, upper);
  constexpr int64_t kPanel = 64;
  std::vector<T> work(a.rows * kPanel);
  return callLapack<T>(LAPACK_FORMS(sytrf_work, sytrf_work), letterOf(upper), a.rows, dataOf<T>(a), ldOf(a),
                       dataOf<int>(pivots), work.data(), work.size());
}

// Runs `body` on the host with the factors, valid pivots and `b`. It returns `info`.
template <class Body>
void withFactors(const Call& call, HostOperand factors, const Matrix& b, const Body& body) {
  const int64_t n = factors.matrix.rows;
  const Matrix info = infos(call.clearInfo());
  if (n == 0) return;
  runOnHost(call.stream, {factors, {Access::Read, storedPivots(call, n)}, {Access::Update, b}, {Access::Write, info}},
            [body, place = call.ipiv.data.place](std::span<const Matrix> host) {
              const auto pivots = checkedPivots(host[1], host[0].rows);
              if (!pivots) return setInfo(host[3], -place);
              withHostType(host[0].type,
                           [&](auto number) { setInfo(host[3], body(number, host[0], pivots->data(), host[2])); });
            });
}

}  // namespace

void sytrf(Call& call) {
  const bool upper = call.isUpper();
  const Matrix a = call.square(), pivots = storedPivots(call, a.rows), info = infos(call.clearInfo());
  runOnHost(call.stream, {{Access::Update, a.triangle(upper)}, {Access::Write, pivots}, {Access::Write, info}},
            [upper](std::span<const Matrix> host) {
              withHostType(host[0].type, [&]<class T>(T) { setInfo(host[2], factor<T>(upper, host[0], host[1])); });
            });
}

void sytrs(Call& call) {
  const char uplo = letterOf(call.isUpper());
  const int64_t n = call.size(call.n), sides = call.size(call.nrhs);
  const Matrix factors = call.square();
  withFactors(call, {Access::Read, factors}, call.matrix(call.b, n, sides),
              [uplo]<class T>(T, const Matrix& a, const int* pivots, const Matrix& b) {
                return callLapack<T>(LAPACK_FORMS(sytrs_work, sytrs_work), uplo, a.rows, b.columns, dataOf<T>(a),
                                     ldOf(a), pivots, dataOf<T>(b), ldOf(b));
              });
}

void sytri(Call& call) {
  const bool upper = call.isUpper();
  withFactors(call, {Access::Update, call.square().triangle(upper)}, kNone,
              [uplo = letterOf(upper)]<class T>(T, const Matrix& a, const int* pivots, const Matrix&) {
                std::vector<T> work(2 * a.rows);
                return callLapack<T>(LAPACK_FORMS(sytri_work, sytri_work), uplo, a.rows, dataOf<T>(a), ldOf(a), pivots,
                                     work.data());
              });
}

}  // namespace cocl::solver
