// cuSOLVER's sparse solvers, with both index bases.
// flags: -O2 -lcusolver -lcusparse -DDISABLE_CUSOLVER_DEPRECATED
#include <cusolverSp.h>

#include "cusolver_check.h"

#define SP(name) FORM(cusolverSp, name, name)

cusolverSpHandle_t sparse;

template <class T>
struct Csr {
  Csr(const Dense& a, int base) : starts{base} {
    OK(cusparseCreateMatDescr(&descr));
    OK(cusparseSetMatIndexBase(descr, static_cast<cusparseIndexBase_t>(base)));
    for (int i = 0; i < a.rows; ++i) {
      for (int j = 0; j < a.columns; ++j) {
        if (a(i, j) != 0.0) values.push_back(OnDevice<T>::elementOf(a(i, j))), columns.push_back(j + base);
      }
      starts.push_back(count() + base);
    }
  }
  Csr(const Csr&) = delete;
  Csr& operator=(const Csr&) = delete;
  ~Csr() { cusparseDestroyMatDescr(descr); }

  int count() const { return static_cast<int>(values.size()); }

  cusparseMatDescr_t descr = nullptr;
  std::vector<T> values;
  std::vector<int> starts;
  std::vector<int> columns;
};

#define ON_HOST(a) (a).count(), (a).descr, (a).values.data(), (a).starts.data(), (a).columns.data()
#define ON_DEVICE(a) (a).count(), (a).descr, Array<T>((a).values), Array<int>((a).starts), Array<int>((a).columns)

// Positive definite, with eigenvalues near 10, 20, and so on.
template <class T>
Dense banded(int n) {
  const Dense a = randomHermitian<T>(n);
  return Dense::of(n, n,
                   [&](int i, int j) { return i == j ? 10.0 * (i + 1) : (std::abs(i - j) == 3 ? 0.5 * a(i, j) : 0); });
}

template <class T>
void systems(int n, int base) {
  const Dense a = banded<T>(n), b = randomMatrix<T>(n, 1);
  Dense holed = a;
  for (int i = 0; i < n; ++i) holed(4, i) = holed(i, 4) = i == 4 ? 0x1p-40 : 0;
  const Csr<T> matrix(a, base), singular(holed, base);
  const OnDevice<T> side(b);
  int singularity = 0;
  for (const auto solve : {SP(csrlsvqr), SP(csrlsvchol)}) {
    beginCase<T>("csrlsv", n, base, solve == SP(csrlsvqr));
    OnDevice<T> x(n);
    RUN(solve(sparse, n, ON_DEVICE(matrix), side, 1e-5, 1, x, &singularity));
    EXPECT(singularity == -1);
    SOLVES(a, x.get(), b);
    RUN(solve(sparse, n, ON_DEVICE(singular), side, 1e-5, 0, x, &singularity));
    EXPECT(kIsCocl ? singularity == 4 : singularity >= 0);  // NVIDIA's Cholesky counts in an order of its own
  }
  for (const auto solve : {SP(csrlsvqrHost), SP(csrlsvcholHost), SP(csrlsvluHost)}) {
    beginCase<T>("csrlsvHost", n, base);
    std::vector<T> x(n);
    RUN(solve(sparse, n, ON_HOST(matrix), side.read().data(), 1e-5, 0, x.data(), &singularity));
    EXPECT(singularity == -1);
    SOLVES(a, Dense::of(n, 1, [&](int i, int) { return OnDevice<T>::numberOf(x[i]); }), b);
  }
}

template <class T>
void eigenvalue(int n, int base) {
  beginCase<T>("csreigvsi", n, base);
  const Dense a = banded<T>(n);
  const Csr<T> matrix(a, base);
  OnDevice<T> start(randomMatrix<T>(n, 1)), value(1), x(n);
  RUN(SP(csreigvsi)(sparse, n, ON_DEVICE(matrix), OnDevice<T>::elementOf(29), start, 50, 0, value, x));
  EXPECT(std::abs(value.get()(0) - 30.0) < 1 && std::abs(x.get().norm() - 1) < 1e-5);
  NEAR(a * x.get(), value.get()(0) * x.get(), a.norm());
}

// The second matrix is twice the first.
template <class T>
void leastSquares(int m, int n, int base) {
  beginCase<T>("csrqrsvBatched", m, n, base);
  const Dense a = banded<T>(m).left(n), b = randomMatrix<T>(m, 2);
  const Csr<T> first(a, base), second(2.0 * a, base);
  std::vector<T> both = first.values;
  both.insert(both.end(), second.values.begin(), second.values.end());
  const Array<T> values(both);
  const Array<int> starts(first.starts), columns(first.columns);
  OnDevice<T> sides(b, 0), x(n, 2, 0);
  Work work;
  csrqrInfo_t info;
  size_t internal = 0;
  RUN(cusolverSpCreateCsrqrInfo(&info));
  RUN(cusolverSpXcsrqrAnalysisBatched(sparse, m, n, first.count(), first.descr, starts, columns, info));
  RUN(SP(csrqrBufferInfoBatched)(sparse, m, n, first.count(), first.descr, values, starts, columns, 2, info, &internal,
                                 &work.bytes));
  RUN(SP(csrqrsvBatched)(sparse, m, n, first.count(), first.descr, values, starts, columns, sides, x, 2, info,
                         work.device()));
  SOLVES(a.adjoint() * a, x.get() * Dense::of(2, 2, [](int i, int j) { return i == j ? i + 1 : 0; }), a.adjoint() * b);
  RUN(cusolverSpDestroyCsrqrInfo(info));
}

void badArguments() {
  using T = float;
  beginCase<T>("csrlsvqr refuses");
  Csr<T> matrix(banded<T>(6), 0);
  const OnDevice<T> b(6), x(6);
  int singularity = 0;
  const auto solve = [&](int n) { return cusolverSpScsrlsvqr(sparse, n, ON_DEVICE(matrix), b, 0, 0, x, &singularity); };
  EXPECT(solve(-1) == CUSOLVER_STATUS_INVALID_VALUE);
#ifdef __COCL__
  EXPECT(solve(20000) == CUSOLVER_STATUS_NOT_SUPPORTED);
  matrix.columns[2] = 6;
  EXPECT(solve(6) == CUSOLVER_STATUS_INVALID_VALUE);
  matrix.columns[2] = 1, matrix.starts[3] = 1000;
  EXPECT(solve(6) == CUSOLVER_STATUS_INVALID_VALUE);
#endif
  OK(cusparseSetMatType(matrix.descr, CUSPARSE_MATRIX_TYPE_SYMMETRIC));
  EXPECT(solve(6) == CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
}

int main(int argc, char** argv) {
  OK(cusolverSpCreate(&sparse));
  badArguments();
  const int status = runForTypes(argc, argv, [](auto number, bool) {
    using T = decltype(number);
    for (const int base : {0, 1}) systems<T>(40, base), eigenvalue<T>(12, base), leastSquares<T>(14, 9, base);
  });
  OK(cusolverSpDestroy(sparse));
  return status;
}
