// cuSOLVER's factorisations and solvers of linear systems. Each result is multiplied out on the host.
// flags: -O2 -lcusolver
#include "cusolver_check.h"

template <class Index>
Dense exchanged(Dense a, const std::vector<Index>& pivots) {
  for (int i = 0; i < int(pivots.size()); ++i) {
    const bool isRow = pivots[i] > i && pivots[i] <= a.rows;
    EXPECT(isRow);
    for (int j = 0; isRow && j < a.columns; ++j) std::swap(a(i, j), a(pivots[i] - 1, j));
  }
  return a;
}

template <class T>
void expectFactors(const Dense& lu, const Dense& a) {
  const int steps = std::min(a.rows, a.columns);
  const Dense lower = lu.left(steps).triangle(kLower).withUnitDiagonal();
  const Dense upper = lu.block(0, 0, steps, a.columns).triangle(kUpper);
  NEAR(lower * upper, a, 4 * a.norm());
  // Partial pivoting keeps the multipliers small.
  EXPECT(std::all_of(lower.values.begin(), lower.values.end(), [](Number x) { return std::abs(x) <= 1.5; }));
}

template <class T>
void lu(const Dense& a, bool pivoted, int expectedInfo = 0) {
  const int m = a.rows, n = a.columns;
  beginCase<T>("getrf", m, n, pivoted, expectedInfo);
  OnDevice<T> factors(a);
  Array<int> stored(std::min(m, n));
  int* pivots = pivoted ? stored : static_cast<int*>(nullptr);
  Work work;
  RUN(DN(getrf_bufferSize)(handle, m, n, factors, factors.ld, &work.elements));
  RUN(DN(getrf)(handle, m, n, factors, factors.ld, work.device<T>(), pivots, work.info));
  EXPECT(work.result() == expectedInfo);
  expectFactors<T>(factors.get(), pivoted ? exchanged(a, stored.read()) : a);
  if (m != n || expectedInfo != 0) return;
  for (const cublasOperation_t operation : {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C}) {
    const Dense b = randomMatrix<T>(n, operation == CUBLAS_OP_T ? 1 : 5);
    OnDevice<T> x(b);
    RUN(DN(getrs)(handle, operation, n, b.columns, factors, factors.ld, pivots, x, x.ld, work.info));
    SOLVES(a.under(operation), x.get(), b);
  }
}

template <class T>
void wideLu(int n) {
  beginCase<T>("Xgetrf", n);
  const Dense a = randomMatrix<T>(n, n), b = randomMatrix<T>(n, 2);
  OnDevice<T> factors(a), x(b);
  Array<int64_t> pivots(n);
  Work work;
  RUN(cusolverDnXgetrf_bufferSize(handle, params, n, n, X_MATRIX(factors), kType<T>, X_SIZES));
  RUN(cusolverDnXgetrf(handle, params, n, n, X_MATRIX(factors), pivots, kType<T>, X_WORK, work.info));
  expectFactors<T>(factors.get(), exchanged(a, pivots.read()));
  RUN(cusolverDnXgetrs(handle, params, CUBLAS_OP_N, n, 2, X_MATRIX(factors), pivots, X_MATRIX(x), work.info));
  SOLVES(a, x.get(), b);
}

template <class T>
void rowExchanges() {
  beginCase<T>("laswp");
  const Dense a = randomMatrix<T>(9, 6);
  OnDevice<T> rows(a);
  const Array<int> pivots({5, 9, 9, 4, 9, 7});
  RUN(DN(laswp)(handle, 6, rows, rows.ld, 2, 5, pivots, 1));
  EXPECT(rows.get().values == exchanged(a, std::vector{1, 9, 9, 4, 9}).values);
  RUN(DN(laswp)(handle, 6, rows, rows.ld, 2, 5, pivots, -1));
  EXPECT(rows.get().values == a.values);
}

// Returns the triangle, after checking that the other is as it was.
template <class T>
Dense triangleOf(const OnDevice<T>& a, cublasFillMode_t uplo) {
  const Dense whole = a.get();
  EXPECT(whole.values == whole.triangle(uplo, kUntouched).values);
  return whole.triangle(uplo);
}

Dense timesAdjoint(const Dense& factor, cublasFillMode_t uplo) {
  return uplo == kLower ? factor * factor.adjoint() : factor.adjoint() * factor;
}

template <class T>
void cholesky(int n, cublasFillMode_t uplo) {
  beginCase<T>("potrf", n, uplo);
  const Dense a = randomDefinite<T>(n), b = randomMatrix<T>(n, 3);
  OnDevice<T> factor(a.triangle(uplo, kUntouched)), wide(a.triangle(uplo, kUntouched)), x(b), y(b);
  Work work;
  RUN_TYPED(potrf, potrf, uplo, n, factor, factor.ld);
  EXPECT(work.result() == 0);
  NEAR(timesAdjoint(triangleOf(factor, uplo), uplo), a);
  RUN(DN(potrs)(handle, uplo, n, 3, factor, factor.ld, x, x.ld, work.info));
  SOLVES(a, x.get(), b);
  RUN_TYPED(potri, potri, uplo, n, factor, factor.ld);
  const Dense half = triangleOf(factor, uplo);
  NEAR(a * Dense::of(n, n, [&](int i, int j) { return i == j ? half(i, j) : half(i, j) + conj(half(j, i)); }),
       identity(n));

  RUN_X(potrf, uplo, n, X_MATRIX(wide));
  RUN(cusolverDnXpotrs(handle, params, uplo, n, 3, X_MATRIX(wide), X_MATRIX(y), work.info));
  SOLVES(a, y.get(), b);
  const Dense triangle = triangleOf(wide, uplo);
  RUN_TYPED(lauum, lauum, uplo, n, wide, wide.ld);
  NEAR(triangleOf(wide, uplo), timesAdjoint(triangle.adjoint(), uplo).triangle(uplo));
}

template <class T>
void indefiniteCholesky(int n, int place, cublasFillMode_t uplo) {
  beginCase<T>("potrf fails", n, place, uplo);
  Dense a = randomDefinite<T>(n);
  a(place - 1, place - 1) = -1;
  OnDevice<T> factor(a);
  Work work;
  RUN_TYPED(potrf, potrf, uplo, n, factor, factor.ld);
  EXPECT(work.result() == place);
}

// The matrices lie side by side, and the second is not positive definite.
template <class T>
void batchedCholesky(int n, cublasFillMode_t uplo) {
  beginCase<T>("potrfBatched", n, uplo);
  std::vector<Dense> a{randomDefinite<T>(n), randomDefinite<T>(n), randomDefinite<T>(n)};
  a[1](n - 1, n - 1) = 0;
  const Dense b = randomMatrix<T>(n, 3);
  OnDevice<T> factors(Dense::of(n, 3 * n, [&](int i, int j) { return a[j / n](i, j % n); })), x(b);
  const int step = n * factors.ld;
  Array<T*> matrices({factors + 0, factors + step, factors + 2 * step}), sides({x + 0, x + x.ld, x + 2 * x.ld});
  Work work(3);
  RUN(DN(potrfBatched)(handle, uplo, n, matrices, factors.ld, work.info, 3));
  EXPECT(work.info.read() == std::vector({0, n, 0}));
  RUN(DN(potrsBatched)(handle, uplo, n, 1, matrices, factors.ld, sides, x.ld, work.info, 3));
  for (const int i : {0, 2}) {
    NEAR(timesAdjoint(factors.get().block(0, i * n, n, n).triangle(uplo), uplo), a[i]);
    SOLVES(a[i], x.get().block(0, i, n, 1), b.block(0, i, n, 1));
  }
}

template <class T>
void triangularInverse(int n, cublasFillMode_t uplo, cublasDiagType_t diag, int zero = 0) {
  beginCase<T>("Xtrtri", n, uplo, diag, zero);
  Dense a = (1.0 / 128) * randomMatrix<T>(n, n) + 2.0 * identity(n);
  if (zero > 0) a(zero - 1, zero - 1) = a(n - 1, n - 1) = 0;
  OnDevice<T> inverse(a.triangle(uplo, kUntouched));
  Work work;
  RUN(cusolverDnXtrtri_bufferSize(handle, uplo, diag, n, X_MATRIX(inverse), X_SIZES));
  RUN(cusolverDnXtrtri(handle, uplo, diag, n, X_MATRIX(inverse), X_WORK, work.info));
  EXPECT(work.result() == zero);
  if (zero > 0) return;
  const Dense got = triangleOf(inverse, uplo);
  if (diag == CUBLAS_DIAG_NON_UNIT) return NEAR(a.triangle(uplo) * got, identity(n));
  NEAR(a.triangle(uplo).withUnitDiagonal() * got.withUnitDiagonal(), identity(n));
}

// A small diagonal forces pivots of order 2.
template <class T>
void symmetric(int n, cublasFillMode_t uplo, bool pivoted) {
  beginCase<T>("sytrf", n, uplo, pivoted);
  const Dense half = randomMatrix<T>(n, n), b = randomMatrix<T>(n, 2);
  const Dense a = Dense::of(n, n, [&](int i, int j) {
    return i != j ? half(i, j) + half(j, i) : (pivoted ? 0.125 : (i % 2 == 0 ? 4.0 : -4.0) * n);
  });
  OnDevice<T> factors(a.triangle(uplo, kUntouched)), x(b);
  Array<int> pivots(n);
  Work work;
  RUN(DN(sytrf_bufferSize)(handle, n, factors, factors.ld, &work.elements));
  RUN(DN(sytrf)(handle, uplo, n, factors, factors.ld, pivoted ? pivots + 0 : nullptr, work.device<T>(), work.elements,
                work.info));
  EXPECT(work.result() == 0);
  const std::vector<int> narrow = pivots.read();
  const Array<int64_t> stored(std::vector<int64_t>(narrow.begin(), narrow.end()));
  const int64_t* wide = pivoted ? stored + 0 : nullptr;
  RUN(cusolverDnXsytrs_bufferSize(handle, uplo, n, 2, X_MATRIX(factors), wide, X_MATRIX(x), X_SIZES));
  RUN(cusolverDnXsytrs(handle, uplo, n, 2, X_MATRIX(factors), wide, X_MATRIX(x), X_WORK, work.info));
  SOLVES(a, x.get(), b);
  if (!pivoted || !kIsCocl) return;  // NVIDIA's sytri leaves the factors as they are
  RUN_TYPED(sytri, sytri, uplo, n, factors, factors.ld, pivots);
  const Dense got = triangleOf(factors, uplo);
  SOLVES(a, Dense::of(n, n, [&](int i, int j) { return i == j ? got(i, j) : got(i, j) + got(j, i); }), identity(n));
}

template <class T>
void refinement(int m, int n) {
  beginCase<T>("gesv and gels", m, n);
  const Dense square = randomDefinite<T>(n), tall = randomMatrix<T>(m, n), b = randomMatrix<T>(m, 2);
  const Dense top = b.block(0, 0, n, 2);
  OnDevice<T> a(square), design(tall), sides(b), x(n, 2), y(n, 2), z(m, 2);
  Array<int> pivots(n);
  Work work;
  int iterations = -1;
#define REFINED(name) \
  std::get<kForm<T>>(std::make_tuple(cusolverDnSS##name, cusolverDnDS##name, cusolverDnCC##name, cusolverDnZC##name))
  RUN(REFINED(gesv_bufferSize)(handle, n, 2, a, a.ld, pivots, sides, sides.ld, x, x.ld, nullptr, &work.bytes));
  RUN(REFINED(gesv)(handle, n, 2, a, a.ld, pivots, sides, sides.ld, x, x.ld, work.device(), work.bytes, &iterations,
                    work.info));
  EXPECT(work.result() == 0 && iterations >= 0 && a.get().values == square.values);
  SOLVES(square, x.get(), top);

  cusolverDnIRSParams_t options;
  cusolverDnIRSInfos_t outcome;
  RUN(cusolverDnIRSParamsCreate(&options));
  RUN(cusolverDnIRSInfosCreate(&outcome));
  const auto precision = std::get<kForm<T>>(std::tuple(CUSOLVER_R_32F, CUSOLVER_R_64F, CUSOLVER_C_32F, CUSOLVER_C_64F));
  RUN(cusolverDnIRSParamsSetSolverPrecisions(options, precision, kComplex<T> ? CUSOLVER_C_32F : CUSOLVER_R_32F));
  RUN(cusolverDnIRSParamsSetRefinementSolver(options, CUSOLVER_IRS_REFINE_CLASSICAL));
  RUN(cusolverDnIRSParamsSetMaxIters(options, 20));
  RUN(cusolverDnIRSXgesv_bufferSize(handle, options, n, 2, &work.bytes));
  RUN(cusolverDnIRSXgesv(handle, options, outcome, n, 2, a, a.ld, sides, sides.ld, y, y.ld, work.device(), work.bytes,
                         &iterations, work.info));
  SOLVES(square, y.get(), top);
  int reported = -1, limit = 0;
  RUN(cusolverDnIRSInfosGetNiters(outcome, &reported));
  RUN(cusolverDnIRSInfosGetMaxIters(outcome, &limit));
  EXPECT(reported == iterations && limit == 20);
  RUN(cusolverDnIRSInfosDestroy(outcome));
  RUN(cusolverDnIRSParamsDestroy(options));

  // A system that has an exact solution, since NVIDIA's refinement need not converge for another.
  const Dense consistent = tall * top;
  OnDevice<T> image(consistent);
  RUN(REFINED(gels_bufferSize)(handle, m, n, 2, design, design.ld, image, image.ld, z, z.ld, nullptr, &work.bytes));
  RUN(REFINED(gels)(handle, m, n, 2, design, design.ld, image, image.ld, z, z.ld, work.device(), work.bytes,
                    &iterations, work.info));
  SOLVES(tall, z.get().block(0, 0, n, 2), consistent);
#ifdef __COCL__
  RUN(REFINED(gels)(handle, m, n, 2, design, design.ld, sides, sides.ld, x, x.ld, work.device(), work.bytes,
                    &iterations, work.info));
  SOLVES(tall.adjoint() * tall, x.get(), tall.adjoint() * b);
#endif
}

template <class T>
void testAll(bool all) {
  for (const auto [m, n] : {std::pair(1, 1), {7, 7}, {40, 13}, {13, 40}, {150, 150}, {1100, 20}})
    lu<T>(randomMatrix<T>(m, n), true);
  lu<T>(randomDefinite<T>(45), false);
  Dense singular = randomMatrix<T>(140, 140);
  for (int i = 0; i < 140; ++i) singular(i, 11) = singular(i, 135) = 0;
  lu<T>(singular, true, 12);
  wideLu<T>(37);
  rowExchanges<T>();
  for (const cublasFillMode_t uplo : {kLower, kUpper}) {
    for (const int n : {1, 32, 75}) cholesky<T>(n, uplo);
    if (all || uplo == kLower) cholesky<T>(290, uplo);
    for (const auto [n, place] : {std::pair(5, 1), {70, 33}, {70, 70}, {290, 280}})
      indefiniteCholesky<T>(n, place, uplo);
    for (const int n : {3, 40}) batchedCholesky<T>(n, uplo);
    for (const cublasDiagType_t diag : {CUBLAS_DIAG_UNIT, CUBLAS_DIAG_NON_UNIT}) triangularInverse<T>(70, uplo, diag);
    triangularInverse<T>(70, uplo, CUBLAS_DIAG_NON_UNIT, 9);
    for (const bool pivoted : {true, false}) symmetric<T>(21, uplo, pivoted);
  }
  refinement<T>(50, 20);
  if (!all) return;
  for (const auto [m, n] : {std::pair(600, 600), {1500, 300}, {300, 700}}) lu<T>(randomMatrix<T>(m, n), true);
  for (const cublasFillMode_t uplo : {kLower, kUpper}) cholesky<T>(600, uplo), batchedCholesky<T>(300, uplo);
}

int main(int argc, char** argv) {
  return runForTypes(argc, argv, [](auto number, bool all) { testAll<decltype(number)>(all); });
}
