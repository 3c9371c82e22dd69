// cuSOLVER's eigenvalues and singular values. Orthonormal vectors that give the matrix back prove the values, and those
// then serve as the reference for the forms without vectors.
// flags: -O2 -lcusolver
#include "cusolver_check.h"

template <class T>
void expectEigenvectors(const Dense& a, const Dense& v, const Dense& w) {
  EXPECT(isAscending(w));
  NEAR(v.adjoint() * v, identity(v.columns), 4 * std::sqrt(v.columns));
  NEAR(a * v, v * diagonal(w), 4 * a.norm());
}

// For the Jacobi forms, with a `jacobi` and a Work named `work`.
#define RUN_JACOBI(real, complex, ...)                                                            \
  RUN(DN2(real##_bufferSize, complex##_bufferSize)(handle, __VA_ARGS__, &work.elements, jacobi)); \
  RUN(DN2(real, complex)(handle, __VA_ARGS__, work.device<T>(), work.elements, work.info, jacobi))

template <class T>
void standard(const Dense& a, cublasFillMode_t uplo, bool everyForm) {
  const int n = a.rows;
  beginCase<T>("syevd", n, uplo);
  const Dense stored = a.triangle(uplo, kUntouched);
  OnDevice<T> v(stored), unused(stored);
  OnDevice<Real<T>> w(n), alone(n), other(n);
  Work work;
  RUN_TYPED(syevd, heevd, kVectors, uplo, n, v, v.ld, w);
  EXPECT(work.result() == 0);
  expectEigenvectors<T>(a, v.get(), w.get());
  RUN_X(syevd, kValues, uplo, n, X_MATRIX(unused), kType<Real<T>>, alone);
  NEAR(alone.get(), w.get());
  if (!everyForm) return;

  beginCase<T>("syevj", n, uplo);
  syevjInfo_t jacobi;
  RUN(cusolverDnCreateSyevjInfo(&jacobi));
  RUN(cusolverDnXsyevjSetMaxSweeps(jacobi, 50));
  OnDevice<T> rotated(stored);
  RUN_JACOBI(syevj, heevj, kVectors, uplo, n, rotated, rotated.ld, other);
  expectEigenvectors<T>(a, rotated.get(), other.get());
  double residual = -1;
  int sweeps = -1;
  RUN(cusolverDnXsyevjGetResidual(handle, jacobi, &residual));
  RUN(cusolverDnXsyevjGetSweeps(handle, jacobi, &sweeps));
  EXPECT(residual >= 0 && residual <= 100 * std::numeric_limits<Real<T>>::epsilon() * a.norm() && sweeps >= 0);
  const double measured = (a * rotated.get() - rotated.get() * diagonal(other.get())).norm();
  if (kIsCocl) EXPECT(residual >= measured / 3 && residual <= measured * 3);
  RUN(cusolverDnDestroySyevjInfo(jacobi));
}

// The fourth to the sixth eigenvalue, by their places or by an interval.
template <class T>
void partial(int n, cusolverEigRange_t range) {
  beginCase<T>("syevdx", n, range);
  const Dense a = randomHermitian<T>(n);
  OnDevice<T> whole(a), v(a), wide(a);
  OnDevice<Real<T>> all(n), w(n), wideValues(n);
  Work work;
  RUN_TYPED(syevd, heevd, kValues, kLower, n, whole, whole.ld, all);
  const Dense spectrum = all.get(), wanted = spectrum.block(3, 0, 3, 1);
  Real<T> low = (spectrum(2) + spectrum(3)).real() / 2, high = (spectrum(5) + spectrum(6)).real() / 2;
  int found = -1;
  RUN_TYPED(syevdx, heevdx, kVectors, range, kLower, n, v, v.ld, low, high, 4, 6, &found, w);
  EXPECT(found == 3);
  NEAR(w.get().block(0, 0, 3, 1), wanted, a.norm());
  expectEigenvectors<T>(a, v.get().left(3), wanted);
  int64_t wideFound = -1;
  RUN_X(syevdx, kValues, range, kUpper, n, X_MATRIX(wide), &low, &high, 4, 6, &wideFound, kType<Real<T>>, wideValues);
  EXPECT(wideFound == 3);
  NEAR(wideValues.get().block(0, 0, 3, 1), wanted, a.norm());
}

template <class T>
void generalized(int n, cusolverEigType_t type, cublasFillMode_t uplo) {
  const Dense a = randomHermitian<T>(n), b = randomDefinite<T>(n);
  syevjInfo_t jacobi;
  RUN(cusolverDnCreateSyevjInfo(&jacobi));
  for (int form = 0; form < 3; ++form) {
    beginCase<T>("sygvd", n, type, uplo, form);
    OnDevice<T> v(a.triangle(uplo, kUntouched)), factor(b.triangle(uplo, kUntouched));
    OnDevice<Real<T>> w(n);
    Work work;
    int found = n;
    if (form == 0) {
      RUN_TYPED(sygvd, hegvd, type, kVectors, uplo, n, v, v.ld, factor, factor.ld, w);
    } else if (form == 1) {
      RUN_JACOBI(sygvj, hegvj, type, kVectors, uplo, n, v, v.ld, factor, factor.ld, w);
    } else {
      RUN_TYPED(sygvdx, hegvdx, type, kVectors, CUSOLVER_EIG_RANGE_I, uplo, n, v, v.ld, factor, factor.ld, 0, 0, 2, 4,
                &found, w);
    }
    EXPECT(work.result() == 0 && found == (form == 2 ? 3 : n));
    const Dense x = v.get().left(found), values = diagonal(w.get().block(0, 0, found, 1));
    const Dense triangle = factor.get().triangle(uplo), lower = uplo == kLower ? triangle : triangle.adjoint();
    NEAR(lower * lower.adjoint(), b);
    if (type == CUSOLVER_EIG_TYPE_1) NEAR(a * x, b * x * values, a.norm() * x.norm());
    if (type != CUSOLVER_EIG_TYPE_1)
      NEAR((type == CUSOLVER_EIG_TYPE_2 ? a * b : b * a) * x, x * values, (a * b).norm() * x.norm());
    if (type != CUSOLVER_EIG_TYPE_3) NEAR(x.adjoint() * b * x, identity(found), found);
  }
  RUN(cusolverDnDestroySyevjInfo(jacobi));

  beginCase<T>("sygvd fails", n, type, uplo);
  Dense indefinite = b;
  indefinite(2, 2) = -1;
  OnDevice<T> v(a), factor(indefinite);
  OnDevice<Real<T>> w(n);
  Work work;
  RUN_TYPED(sygvd, hegvd, type, kVectors, uplo, n, v, v.ld, factor, factor.ld, w);
  EXPECT(work.result() == n + 3);
}

// The members of a batch lie side by side.
Dense memberOf(const Dense& batch, int i, int count) {
  return batch.block(0, i * batch.columns / count, batch.rows, batch.columns / count);
}

template <class T>
void batchedEigenvalues(int n, int count, cublasFillMode_t uplo, bool wide) {
  beginCase<T>("syevjBatched", n, count, uplo, wide);
  std::vector<Dense> a(count, Dense::of(n, n, [](int, int) { return 1; }));
  for (int i = 1; i < count; ++i) a[i] = randomHermitian<T>(n);
  const Dense stored = Dense::of(n, n * count, [&](int i, int j) {
    return (uplo == kLower ? i >= j % n : i <= j % n) ? a[j / n](i, j % n) : kUntouched;
  });
  OnDevice<T> v(stored), unused(stored);
  OnDevice<Real<T>> w(n, count, 0), alone(n, count, 0);
  Work work(count);
  syevjInfo_t jacobi;
  RUN(cusolverDnCreateSyevjInfo(&jacobi));
  const auto run = [&](cusolverEigMode_t job, OnDevice<T>& matrices, Real<T>* values) {
    if (wide) {
      RUN(cusolverDnXsyevBatched_bufferSize(handle, params, job, uplo, n, X_MATRIX(matrices), kType<Real<T>>, values,
                                            kType<T>, X_SIZES, count));
      RUN(cusolverDnXsyevBatched(handle, params, job, uplo, n, X_MATRIX(matrices), kType<Real<T>>, values, kType<T>,
                                 X_WORK, work.info, count));
    } else {
      RUN(DN2(syevjBatched_bufferSize, heevjBatched_bufferSize)(handle, job, uplo, n, matrices, v.ld, values,
                                                                &work.elements, jacobi, count));
      RUN(DN2(syevjBatched, heevjBatched)(handle, job, uplo, n, matrices, v.ld, values, work.device<T>(), work.elements,
                                          work.info, jacobi, count));
      double residual = 0;
      EXPECT(cusolverDnXsyevjGetResidual(handle, jacobi, &residual) == CUSOLVER_STATUS_NOT_SUPPORTED);
    }
    EXPECT(work.info.read() == std::vector<int>(count));
  };
  run(kVectors, v, w);
  run(kValues, unused, alone);
  const Dense vectors = v.get(), values = w.get();
  for (int i = 0; i < count; ++i) expectEigenvectors<T>(a[i], memberOf(vectors, i, count), memberOf(values, i, count));
  NEAR(alone.get(), values);
  RUN(cusolverDnDestroySyevjInfo(jacobi));
}

// Without sorting, the zeros that pad a smaller matrix stay in the last places.
template <class T>
void paddedEigenvalues(int used, int n) {
  beginCase<T>("syevjBatched unsorted", used, n);
  const Dense inner = randomHermitian<T>(used);
  const Dense a = Dense::of(n, n, [&](int i, int j) { return i < used && j < used ? inner(i, j) : 0; });
  OnDevice<T> v(Dense::of(n, 2 * n, [&](int i, int j) { return j < n ? a(i, j) : -a(i, j - n); }));
  OnDevice<Real<T>> w(n, 2, 0);
  Work work(2);
  syevjInfo_t jacobi;
  RUN(cusolverDnCreateSyevjInfo(&jacobi));
  RUN(cusolverDnXsyevjSetSortEig(jacobi, 0));
  RUN(DN2(syevjBatched_bufferSize, heevjBatched_bufferSize)(handle, kVectors, kLower, n, v, v.ld, w, &work.elements,
                                                            jacobi, 2));
  RUN(DN2(syevjBatched, heevjBatched)(handle, kVectors, kLower, n, v, v.ld, w, work.device<T>(), work.elements,
                                      work.info, jacobi, 2));
  RUN(cusolverDnDestroySyevjInfo(jacobi));
  EXPECT(work.info.read() == std::vector<int>(2));
  for (int i = 0; i < 2; ++i) {
    const Dense vectors = memberOf(v.get(), i, 2).block(0, 0, used, used), values = memberOf(w.get(), i, 2);
    NEAR(vectors * diagonal(values.block(0, 0, used, 1)) * vectors.adjoint(), (1.0 - 2 * i) * inner, 4 * inner.norm());
    EXPECT(values.block(used, 0, n - used, 1).norm() == 0);
  }
}

template <class T>
void general(int n) {
  beginCase<T>("Xgeev", n);
  using Complex = std::conditional_t<std::is_same_v<Real<T>, float>, cuComplex, cuDoubleComplex>;
  const Dense a = randomMatrix<T>(n, n);
  OnDevice<T> matrix(a), again(a), right(n, n), parts(2 * n);
  OnDevice<Complex> w(n);
  Work work;
  RUN_X(geev, kValues, kVectors, n, X_MATRIX(matrix), kType<Complex>, w, kType<T>, nullptr, 1, X_MATRIX(right));
  EXPECT(work.result() == 0);
  const Dense values = w.get(), stored = right.get();
  // A real matrix stores two conjugate vectors as their real and their imaginary part.
  const Dense v = Dense::of(n, n, [&](int i, int j) {
    if (kComplex<T> || values(j).imag() == 0) return stored(i, j);
    return values(j).imag() > 0 ? Number(stored(i, j).real(), stored(i, j + 1).real())
                                : Number(stored(i, j - 1).real(), -stored(i, j).real());
  });
  EXPECT(std::abs(v.norm() - std::sqrt(n)) < 1e-3);
  NEAR(a * v, v * diagonal(values), a.norm() * v.norm());
  if (kComplex<T>) return;
  RUN_X(geev, kValues, kVectors, n, X_MATRIX(again), kType<T>, parts, kType<T>, nullptr, 1, X_MATRIX(right));
  NEAR(parts.get().block(0, 0, n, 1) + Number(0, 1) * parts.get().block(n, 0, n, 1), values);
}

template <class T>
void expectSvd(const Dense& a, const Dense& u, const Dense& s, const Dense& v) {
  EXPECT(isAscending(-1.0 * s) && s(s.rows - 1).real() >= 0);
  NEAR(u.adjoint() * u, identity(u.columns), 4 * std::sqrt(u.columns));
  NEAR(v.adjoint() * v, identity(v.columns), 4 * std::sqrt(v.columns));
  NEAR(u.left(s.rows) * diagonal(s) * v.left(s.rows).adjoint(), a, 4 * a.norm());
}

template <class T>
void svd(const Dense& a, signed char left, signed char right) {
  const int m = a.rows, n = a.columns;
  beginCase<T>("gesvd", m, n, left, right);
  OnDevice<T> matrix(a), again(a), u(m, left == 'A' ? m : n), vh(n, n);
  OnDevice<Real<T>> s(n), alone(n), superdiagonal(n);
  Work work;
  RUN(DN(gesvd_bufferSize)(handle, m, n, &work.elements));
  RUN(DN(gesvd)(handle, left, right, m, n, matrix, matrix.ld, s, u, u.ld, vh, vh.ld, work.device<T>(), work.elements,
                superdiagonal, work.info));
  EXPECT(work.result() == 0);
  expectSvd<T>(a, left == 'O' ? matrix.get() : u.get(), s.get(),
               (right == 'O' ? matrix.get().block(0, 0, n, n) : vh.get()).adjoint());
  RUN_X(gesvd, 'N', 'N', m, n, X_MATRIX(again), kType<Real<T>>, alone, X_MATRIX(u), X_MATRIX(vh));
  NEAR(alone.get(), s.get());
}

template <class T>
void jacobiAndPolarSvd(int m, int n, int economical) {
  beginCase<T>("gesvdj", m, n, economical);
  const int least = std::min(m, n);
  const Dense a = randomMatrix<T>(m, n);
  OnDevice<T> matrix(a), again(a), polar(a), u(m, economical ? least : m), v(n, economical ? least : n);
  OnDevice<Real<T>> s(least), alone(least);
  Work work;
  gesvdjInfo_t jacobi;
  RUN(cusolverDnCreateGesvdjInfo(&jacobi));
  RUN_JACOBI(gesvdj, gesvdj, kVectors, economical, m, n, matrix, matrix.ld, s, u, u.ld, v, v.ld);
  expectSvd<T>(a, u.get(), s.get(), v.get());
  RUN_JACOBI(gesvdj, gesvdj, kValues, economical, m, n, again, again.ld, alone, u, u.ld, v, v.ld);
  NEAR(alone.get(), s.get(), 4 * a.norm());
  double residual = -1;
  RUN(cusolverDnXgesvdjGetResidual(handle, jacobi, &residual));
  EXPECT(residual > 0 && residual <= 100 * std::numeric_limits<Real<T>>::epsilon() * a.norm());
  RUN(cusolverDnDestroyGesvdjInfo(jacobi));

  beginCase<T>("Xgesvdp", m, n, economical);
  double disturbance = -1;
#define GESVDP \
  handle, params, kVectors, economical, m, n, X_MATRIX(polar), kType<Real<T>>, s, X_MATRIX(u), X_MATRIX(v), kType<T>
  RUN(cusolverDnXgesvdp_bufferSize(GESVDP, X_SIZES));
  RUN(cusolverDnXgesvdp(GESVDP, X_WORK, work.info, &disturbance));
  EXPECT(disturbance == 0);
  expectSvd<T>(a, u.get(), s.get(), v.get());
}

template <class T>
void batchedSvd(int m, int n, int count) {
  beginCase<T>("gesvdjBatched", m, n, count);
  // The second has rank 1, and the third is 0.
  const Dense random = randomMatrix<T>(m, n * count);
  const Dense a =
      Dense::of(m, n * count, [&](int i, int j) { return j / n == 1 ? 1 : (j / n == 2 ? 0 : random(i, j)); });
  OnDevice<T> matrices(a), u(m, m * count), v(n, n * count);
  OnDevice<Real<T>> s(std::min(m, n), count, 0);
  Work work(count);
  gesvdjInfo_t jacobi;
  RUN(cusolverDnCreateGesvdjInfo(&jacobi));
#define GESVDJ handle, kVectors, m, n, matrices, matrices.ld, s, u, u.ld, v, v.ld
  RUN(DN(gesvdjBatched_bufferSize)(GESVDJ, &work.elements, jacobi, count));
  RUN(DN(gesvdjBatched)(GESVDJ, work.device<T>(), work.elements, work.info, jacobi, count));
  RUN(cusolverDnDestroyGesvdjInfo(jacobi));
  EXPECT(work.info.read() == std::vector<int>(count));
  const Dense left = u.get(), values = s.get(), right = v.get();
  for (int i = 0; i < count; ++i)
    expectSvd<T>(memberOf(a, i, count), memberOf(left, i, count), memberOf(values, i, count),
                 memberOf(right, i, count));
}

template <class T>
void approximateSvd(int m, int n, int rank) {
  beginCase<T>("gesvdaStridedBatched", m, n, rank);
  const Dense a = randomMatrix<T>(m, 2 * n);
  OnDevice<T> matrices(a), u(m, 2 * rank), v(n, 2 * rank);
  OnDevice<Real<T>> s(rank, 2);
  Work work(2);
  double residuals[] = {-1, -1};
#define GESVDA \
  handle, kVectors, rank, m, n, matrices, matrices.ld, matrices.ld *n, s, s.ld, u, u.ld, u.ld *rank, v, v.ld, v.ld *rank
  RUN(DN(gesvdaStridedBatched_bufferSize)(GESVDA, &work.elements, 2));
  RUN(DN(gesvdaStridedBatched)(GESVDA, work.device<T>(), work.elements, work.info, residuals, 2));
  for (int i = 0; i < 2; ++i) {
    const Dense left = memberOf(u.get(), i, 2), right = memberOf(v.get(), i, 2),
                values = diagonal(memberOf(s.get(), i, 2));
    NEAR(memberOf(a, i, 2) * right, left * values, 4 * a.norm());
    NEAR(memberOf(a, i, 2).adjoint() * left, right * values, 4 * a.norm());
    ORTHONORMAL(right);
    EXPECT(residuals[i] >= 0 && residuals[i] < 1e-3);
  }
}

// The method is exact for a matrix whose rank is the one that is asked for.
template <class T>
void randomizedSvd(int m, int n, int rank) {
  beginCase<T>("Xgesvdr", m, n, rank);
  const Dense a = randomMatrix<T>(m, rank) * randomMatrix<T>(rank, n);
  OnDevice<T> matrix(a), u(m, m), v(n, n);
  OnDevice<Real<T>> s(std::min(m, n));
  Work work;
  RUN_X(gesvdr, 'S', 'S', m, n, rank, 2, 2, X_MATRIX(matrix), kType<Real<T>>, s, X_MATRIX(u), X_MATRIX(v));
  EXPECT(work.result() == 0);
  expectSvd<T>(a, u.get().left(rank), s.get().block(0, 0, rank, 1), v.get().left(rank));
}

// Above order 256 the device reduces the matrix.
template <class T>
void testAll(bool all) {
  for (const cublasFillMode_t uplo : {kLower, kUpper}) {
    for (const int n : {1, 20}) standard<T>(randomHermitian<T>(n), uplo, true);
    for (const auto type : {CUSOLVER_EIG_TYPE_1, CUSOLVER_EIG_TYPE_2, CUSOLVER_EIG_TYPE_3})
      generalized<T>(9, type, uplo);
    for (const int n : {1, 3, 32, 35}) batchedEigenvalues<T>(n, 5, uplo, uplo == kUpper);
  }
  standard<T>(randomHermitian<T>(260), kUpper, all);
  for (const cusolverEigRange_t range : {CUSOLVER_EIG_RANGE_I, CUSOLVER_EIG_RANGE_V}) partial<T>(12, range);
  for (const auto [used, n] : {std::pair(1, 1), {2, 3}, {7, 10}, {29, 31}}) paddedEigenvalues<T>(used, n);
  general<T>(15);

  for (const auto [left, right] : {std::pair('A', 'A'), {'S', 'S'}, {'O', 'S'}, {'A', 'O'}})
    svd<T>(randomMatrix<T>(11, 6), left, right);
  svd<T>(randomMatrix<T>(270, 10), 'A', 'S');
  svd<T>(randomMatrix<T>(265, 258), 'A', 'A');
  for (const int economical : {0, 1}) jacobiAndPolarSvd<T>(9, 5, economical), jacobiAndPolarSvd<T>(5, 9, economical);
  for (const auto [m, n] : {std::pair(3, 3), {7, 4}, {4, 7}, {32, 31}}) batchedSvd<T>(m, n, 5);
  approximateSvd<T>(20, 6, 6), approximateSvd<T>(20, 6, 2);
  randomizedSvd<T>(40, 30, 4);
  if (!all) return;
  standard<T>(Dense::of(300, 300, [](int, int) { return 1; }), kLower, false);
  generalized<T>(270, CUSOLVER_EIG_TYPE_1, kUpper);
  batchedEigenvalues<T>(260, 2, kLower, true);
  batchedEigenvalues<T>(6, 1000, kLower, false);
  if (kIsCocl) paddedEigenvalues<T>(70, 75);  // NVIDIA's may sort above order 32
  batchedSvd<T>(5, 6, 1000);
  svd<T>(randomMatrix<T>(500, 260), 'S', 'S');
  svd<T>(Dense::of(270, 270, [](int, int) { return 1; }), 'O', 'A');
  jacobiAndPolarSvd<T>(260, 300, 0);
  randomizedSvd<T>(300, 400, 5);
}

int main(int argc, char** argv) {
  return runForTypes(argc, argv, [](auto number, bool all) { testAll<decltype(number)>(all); });
}
