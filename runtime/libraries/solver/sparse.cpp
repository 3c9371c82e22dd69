// The sparse solvers. They make the matrix dense and use the dense factorisations, which limits its size.
// All of them wait for the stream, and copy their arrays from wherever those are.
#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/common/copies.h"
#include "runtime/libraries/solver/algorithms.h"
#include "runtime/libraries/solver/lapack.h"
#include "runtime/libraries/solver/objects.h"
#include "runtime/libraries/solver/status.h"

namespace cocl::solver {
namespace {

using blas::Typed;
using library::download;
using library::uploadTo;

constexpr int64_t kMostElements = int64_t{1} << 28;

Matrix columnAt(Typed x, int64_t length) {
  require(x.data != nullptr);
  return columnMajor(x.data, x.type, length, 1, length);
}

// Where a CSR matrix has its elements, checked and on the host.
class Pattern {
 public:
  Pattern(cusolverSpHandle_t handle, int m, int n, int nnz, cusparseMatDescr_t descr, const int* rowStarts,
          const int* columns)
      : stream(initialized(handle).stream), size(sized(m, n)) {
    require(n > 0 && m >= n && nnz > 0 && descr != nullptr);
    require(cusparseGetMatType(descr) == CUSPARSE_MATRIX_TYPE_GENERAL, CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
    if (int64_t{m} * n > kMostElements) unsupported("a sparse matrix of more than 16,384 x 16,384 places");
    requireNoCapture(stream, "a sparse solver");
    base_ = cusparseGetMatIndexBase(descr) == CUSPARSE_INDEX_BASE_ONE ? 1 : 0;
    starts_ = download<int>(stream, rowStarts, m + 1), columns_ = download<int>(stream, columns, nnz);
    require(starts_.front() == base_ && std::ranges::is_sorted(starts_) && starts_.back() - base_ == nnz);
    require(std::ranges::all_of(columns_, [&](int column) { return column >= base_ && column - base_ < n; }));
  }

  [[nodiscard]] int64_t count() const { return std::ssize(columns_); }

  // Calls `visit` with the row, column and index of each element.
  void forEach(const auto& visit) const {
    for (int64_t row = 0; row < size.rows; ++row) {
      for (int i = starts_[row] - base_; i < starts_[row + 1] - base_; ++i) visit(row, columns_[i] - base_, i);
    }
  }

  // `out` becomes the matrix with these values, less `shift` on its diagonal.
  template <class T>
  void expand(const std::vector<T>& values, T shift, const Matrix& out) const {
    std::vector<T> dense(size.rows * size.columns);
    forEach([&](int64_t row, int64_t column, int i) { dense[row + column * size.rows] += values[i]; });
    for (int64_t i = 0; i < size.columns; ++i) dense[i + i * size.rows] -= shift;
    uploadTo(stream, dense, out.data);
  }

  void expand(Typed values, const Matrix& out) const {
    withHostType(values.type, [&]<class T>(T) { expand(download<T>(stream, values.data, count()), T{}, out); });
  }

  cudaStream_t stream;
  Matrix size;

 private:
  int base_ = 0;
  std::vector<int> starts_;
  std::vector<int> columns_;
};

// The first place on the diagonal, from 0, that is not above the tolerance, or else -1.
int firstSmall(cudaStream_t stream, const Matrix& factor, double tolerance) {
  const Copy diagonal(stream, diagonalOf(factor));
  int place = -1;
  withHostType(factor.type, [&]<class T>(T) {
    const std::vector<T> values = download<T>(stream, diagonal.view.data, diagonal.view.rows);
    const auto small = std::ranges::find_if(values, [&](T x) { return !(std::abs(x) > std::max(tolerance, 0.0)); });
    if (small != values.end()) place = static_cast<int>(small - values.begin());
  });
  return place;
}

// Each factors `a` and solves for `b`, both in place.
using Method = void(cudaStream_t stream, const Matrix& a, const Matrix& b);

void byLu(cudaStream_t stream, const Matrix& a, const Matrix& b) {
  const library::Scratch pivots(stream, a.rows * sizeof(int));
  factorLu(stream, a, {pivots.data()}, nullptr);
  solveLu(stream, a, {pivots.data()}, b);
}

void byCholesky(cudaStream_t stream, const Matrix& a, const Matrix& b) {
  factorCholesky(stream, a, nullptr);
  solveCholesky(stream, a, b);
}

void byQr(cudaStream_t stream, const Matrix& a, const Matrix& b) {
  const ScratchMatrix tau(stream, sized(a.columns), a.type);
  applyQ(stream, factorQr(stream, a, tau.view), true, b);
  blas::solve(stream, kOne, rowsOf(a, 0, a.columns).triangle(true), rowsOf(b, 0, a.columns));
}

// Returns what firstSmall does.
int solveSystem(const Pattern& pattern, Method& method, Typed values, Typed b, double tolerance, Typed x) {
  const ScratchMatrix a(pattern.stream, pattern.size, values.type);
  const Matrix out = columnAt(x, a.view.columns);
  const Copy solution(pattern.stream, columnAt(b, a.view.rows));
  pattern.expand(values, a.view);
  method(pattern.stream, a.view, solution.view);
  copy(pattern.stream, rowsOf(solution.view, 0, out.rows), out);
  return firstSmall(pattern.stream, a.view, tolerance);
}

template <class T>
double normOf(const std::vector<T>& x) {
  double norm = 0;
  for (const T element : x) norm = std::hypot(norm, std::abs(element));
  return norm;
}

// Inverse iteration, which finds the eigenvalue that is nearest to the shift.
template <class T>
void iterate(const Pattern& pattern, Typed stored, T shift, const void* start, int limit, double tolerance, void* value,
             void* vector) {
  cudaStream_t stream = pattern.stream;
  const int64_t n = pattern.size.rows;
  const std::vector<T> values = download<T>(stream, stored.data, pattern.count());
  const ScratchMatrix lu(stream, pattern.size, stored.type), onDevice(stream, sized(n), stored.type);
  const library::Scratch pivots(stream, n * sizeof(int));
  const auto factor = [&] {
    pattern.expand(values, shift, lu.view);
    factorLu(stream, lu.view, {pivots.data()}, nullptr);
  };
  factor();
  if (firstSmall(stream, lu.view, 0) >= 0) {
    // The shift is an eigenvalue. One beside it finds the same.
    const double size = normOf(values) + std::abs(shift);
    shift += static_cast<Real<T>>((size > 0 ? size : 1) * std::numeric_limits<Real<T>>::epsilon());
    factor();
  }

  std::vector<T> x = download<T>(stream, start, n);
  T estimate = shift;
  for (int iteration = 0; iteration < limit; ++iteration) {
    uploadTo(stream, x, onDevice.view.data);
    solveLu(stream, lu.view, {pivots.data()}, onDevice.view);
    x = download<T>(stream, onDevice.view.data, n);
    const auto norm = static_cast<Real<T>>(normOf(x));
    for (T& element : x) element /= norm;
    std::vector<T> image(n);
    pattern.forEach([&](int64_t row, int64_t column, int i) { image[row] += values[i] * x[column]; });
    estimate = {};
    for (int64_t i = 0; i < n; ++i) estimate += conjugateOf(x[i]) * image[i];
    for (int64_t i = 0; i < n; ++i) image[i] -= estimate * x[i];
    if (normOf(image) < tolerance) break;
  }
  uploadTo(stream, x, vector);
  uploadTo(stream, std::vector{estimate}, value);
}

void findEigenvalue(const Pattern& pattern, Typed values, const void* shift, const void* start, int limit,
                    double tolerance, void* value, void* vector) {
  require(value != nullptr && vector != nullptr && limit >= 0);
  withHostType(values.type, [&]<class T>(T) {
    iterate(pattern, values, *static_cast<const T*>(shift), start, limit, tolerance, value, vector);
  });
}

void solveBatch(const Pattern& pattern, Typed values, Typed b, Typed x, int count) {
  for (int64_t i = 0; i < count; ++i) {
    solveSystem(pattern, byQr, values.advanced(i * pattern.count()), b.advanced(i * pattern.size.rows), 0,
                x.advanced(i * pattern.size.columns));
  }
}

}  // namespace
}  // namespace cocl::solver

using namespace cocl::solver;

cusolverStatus_t cusolverSpXcsrqrAnalysisBatched(cusolverSpHandle_t handle, int m, int n, int nnz,
                                                 cusparseMatDescr_t descr, const int* rowStarts, const int* columns,
                                                 csrqrInfo_t info) {
  return guarded([&] {
    const Pattern checked(handle, m, n, nnz, descr, rowStarts, columns);
    require(info != nullptr);
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define PATTERN(n) Pattern(handle, m, n, nnz, descr, rowStarts, columns)
#define SOLVER(name, method, T, R)                                                                       \
  cusolverStatus_t name(cusolverSpHandle_t handle, int m, __SOLVER_CSR_PARAMETERS(T), const T* b, R tol, \
                        int /*reorder*/, T* x, int* singularity) {                                       \
    return guarded([&] { at(singularity) = solveSystem(PATTERN(m), method, values, b, tol, x); });       \
  }
#define EIGENVALUE(name, T, R)                                                                                        \
  cusolverStatus_t name(cusolverSpHandle_t handle, int m, __SOLVER_CSR_PARAMETERS(T), T mu0, const T* x0, int maxite, \
                        R tol, T* mu, T* x) {                                                                         \
    return guarded([&] { findEigenvalue(PATTERN(m), values, &mu0, x0, maxite, tol, mu, x); });                        \
  }
#define ROUTINES(p, T, R)                                                                                             \
  SOLVER(p##csrlsvluHost, byLu, T, R)                                                                                 \
  SOLVER(p##csrlsvqr, byQr, T, R)                                                                                     \
  SOLVER(p##csrlsvqrHost, byQr, T, R)                                                                                 \
  SOLVER(p##csrlsvchol, byCholesky, T, R)                                                                             \
  SOLVER(p##csrlsvcholHost, byCholesky, T, R)                                                                         \
  EIGENVALUE(p##csreigvsi, T, R)                                                                                      \
  EIGENVALUE(p##csreigvsiHost, T, R)                                                                                  \
  cusolverStatus_t p##csrqrBufferInfoBatched(cusolverSpHandle_t handle, int m, int n, int nnz, cusparseMatDescr_t,    \
                                             const T*, const int*, const int*, int batchSize, csrqrInfo_t info,       \
                                             size_t* internalBytes, size_t* workspaceBytes) {                         \
    return guarded([&] {                                                                                              \
      initialized(handle);                                                                                            \
      require(n > 0 && m >= n && nnz > 0 && batchSize > 0 && info != nullptr);                                        \
      at(internalBytes) = size_t{sizeof(T)} * m * n, at(workspaceBytes) = sizeof(T);                                  \
    });                                                                                                               \
  }                                                                                                                   \
  cusolverStatus_t p##csrqrsvBatched(cusolverSpHandle_t handle, int m, int n, __SOLVER_CSR_PARAMETERS(T), const T* b, \
                                     T* x, int batchSize, csrqrInfo_t info, void* /*workspace*/) {                    \
    return guarded([&] {                                                                                              \
      const Pattern pattern = PATTERN(n);                                                                             \
      require(batchSize > 0 && info != nullptr);                                                                      \
      solveBatch(pattern, values, b, x, batchSize);                                                                   \
    });                                                                                                               \
  }
// NOLINTEND(bugprone-macro-parentheses)
ROUTINES(cusolverSpS, float, float)
ROUTINES(cusolverSpD, double, double)
ROUTINES(cusolverSpC, cuComplex, float)
ROUTINES(cusolverSpZ, cuDoubleComplex, double)
