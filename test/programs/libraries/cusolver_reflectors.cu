// cuSOLVER's QR factorisation, its reductions, and its products with reflectors. The host builds each Q from the stored
// vectors by LAPACK's definition, so the layouts are checked too.
// flags: -O2 -lcusolver
#include "cusolver_check.h"

// The product of the reflectors I - tau(i) v v^H for the columns v, from the first or from the last.
Dense productOf(const Dense& vectors, const Dense& tau, bool backward = false) {
  Dense q = identity(vectors.rows);
  for (int step = 0; step < vectors.columns; ++step) {
    const int i = backward ? vectors.columns - 1 - step : step;
    const Dense v = vectors.block(0, i, vectors.rows, 1);
    q = q - (tau(i) * (q * v)) * v.adjoint();
  }
  return q;
}

// Vector j has a 1 in row j + shift, and the rest below that in column j.
Dense vectorsBelow(const Dense& a, int count, int shift = 0) {
  return Dense::of(a.rows, count, [&](int i, int j) { return i > j + shift ? a(i, j) : Number(i == j + shift); });
}

// `multiply` takes the side, the operation and the matrix.
template <class T, class Multiply>
void expectProducts(const Dense& q, const Multiply& multiply) {
  for (const cublasSideMode_t side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
    for (const cublasOperation_t operation : {CUBLAS_OP_N, kAdjoint<T>}) {
      const bool left = side == CUBLAS_SIDE_LEFT;
      const Dense c = left ? randomMatrix<T>(q.rows, 4) : randomMatrix<T>(4, q.rows);
      OnDevice<T> product(c);
      multiply(side, operation, product);
      NEAR(product.get(), left ? q.under(operation) * c : c * q.under(operation));
    }
  }
}

template <class T>
void qr(const Dense& a, const char* name = "geqrf") {
  const int m = a.rows, n = a.columns, k = std::min(m, n);
  beginCase<T>(name, m, n);
  OnDevice<T> factors(a), wide(a), tau(k), wideTau(k);
  Work work;
  RUN(DN(geqrf_bufferSize)(handle, m, n, factors, factors.ld, &work.elements));
  RUN(DN(geqrf)(handle, m, n, factors, factors.ld, tau, work.device<T>(), work.elements, work.info));
  EXPECT(work.result() == 0);
  const Dense stored = factors.get(), q = productOf(vectorsBelow(stored, k), tau.get());
  ORTHONORMAL(q);
  NEAR(q * stored.triangle(kUpper), a);
  RUN_X(geqrf, m, n, X_MATRIX(wide), kType<T>, wideTau);
  NEAR(productOf(vectorsBelow(wide.get(), k), wideTau.get()) * wide.get().triangle(kUpper), a);

  expectProducts<T>(q, [&](cublasSideMode_t side, cublasOperation_t operation, OnDevice<T>& c) {
    RUN_TYPED(ormqr, unmqr, side, operation, c.rows, c.columns, k, factors, factors.ld, tau, c, c.ld);
  });
  for (const int columns : {k, m}) {
    OnDevice<T> formed(Dense::of(m, columns, [&](int i, int j) { return j < k ? stored(i, j) : kUntouched; }));
    RUN_TYPED(orgqr, ungqr, m, columns, k, formed, formed.ld, tau);
    NEAR(formed.get(), q.left(columns));
  }
}

template <class T>
void blockReflector(int n, int k, cusolverDirectMode_t direction) {
  beginCase<T>("Xlarft", n, k, direction);
  const bool backward = direction == CUBLAS_DIRECT_BACKWARD;
  const Dense random = 0.25 * randomMatrix<T>(n, k), forward = vectorsBelow(random, k);
  const Dense v = backward ? Dense::of(n, k, [&](int i, int j) { return forward(n - 1 - i, k - 1 - j); }) : forward;
  Dense scales = randomMatrix<T>(k, 1);
  scales(1) = 0;
  OnDevice<T> vectors(v), tau(scales), t(k, k);
  Work work;
  RUN(cusolverDnXlarft_bufferSize(handle, params, direction, CUBLAS_STOREV_COLUMNWISE, n, k, X_MATRIX(vectors),
                                  kType<T>, tau, X_MATRIX(t), kType<T>, X_SIZES));
  RUN(cusolverDnXlarft(handle, params, direction, CUBLAS_STOREV_COLUMNWISE, n, k, X_MATRIX(vectors), kType<T>, tau,
                       X_MATRIX(t), kType<T>, X_WORK));
  NEAR(identity(n) - v * t.get().triangle(backward ? kLower : kUpper) * v.adjoint(), productOf(v, scales, backward));
}

template <class T>
void tridiagonal(int n, cublasFillMode_t uplo) {
  beginCase<T>("sytrd", n, uplo);
  const Dense a = randomHermitian<T>(n);
  OnDevice<T> reduced(a.triangle(uplo, kUntouched)), tau(n - 1);
  OnDevice<Real<T>> d(n), e(n - 1);
  Work work;
  RUN_TYPED(sytrd, hetrd, uplo, n, reduced, reduced.ld, d, e, tau);
  EXPECT(work.result() == 0);
  const Dense stored = reduced.get(), main = d.get(), beside = e.get();
  const Dense above = Dense::of(n, n - 1, [&](int i, int j) { return i < j ? stored(i, j + 1) : Number(i == j); });
  const Dense q = productOf(uplo == kLower ? vectorsBelow(stored, n - 1, 1) : above, tau.get(), uplo == kUpper);
  const Dense t = Dense::of(
      n, n, [&](int i, int j) { return i == j ? main(i) : (std::abs(i - j) == 1 ? beside(std::min(i, j)) : 0); });
  NEAR(q * t * q.adjoint(), a);

  expectProducts<T>(q, [&](cublasSideMode_t side, cublasOperation_t operation, OnDevice<T>& c) {
    RUN_TYPED(ormtr, unmtr, side, uplo, operation, c.rows, c.columns, reduced, reduced.ld, tau, c, c.ld);
  });
  RUN_TYPED(orgtr, ungtr, uplo, n, reduced, reduced.ld, tau);
  NEAR(reduced.get(), q);
}

template <class T>
void bidiagonal(int m, int n) {
  beginCase<T>("gebrd", m, n);
  const Dense a = randomMatrix<T>(m, n);
  OnDevice<T> reduced(a), leftTau(n), rightTau(n);
  OnDevice<Real<T>> d(n), e(n);
  Work work;
  RUN(DN(gebrd_bufferSize)(handle, m, n, &work.elements));
  RUN(DN(gebrd)(handle, m, n, reduced, reduced.ld, d, e, leftTau, rightTau, work.device<T>(), work.elements,
                work.info));
  EXPECT(work.result() == 0);
  const Dense stored = reduced.get(), main = d.get(), beside = e.get();
  const Dense q = productOf(vectorsBelow(stored, n), leftTau.get());
  const Dense p = productOf(vectorsBelow(stored.adjoint(), n - 1, 1), rightTau.get());
  NEAR(q * Dense::of(m, n, [&](int i, int j) { return i == j ? main(i) : (i + 1 == j ? beside(i) : 0); }) * p.adjoint(),
       a);

  OnDevice<T> right(stored.block(0, 0, n, n));
  RUN_TYPED(orgbr, ungbr, CUBLAS_SIDE_RIGHT, n, n, m, right, right.ld, rightTau);
  NEAR(right.get(), p.adjoint());
  RUN_TYPED(orgbr, ungbr, CUBLAS_SIDE_LEFT, m, n, n, reduced, reduced.ld, leftTau);
  NEAR(reduced.get(), q.left(n));
}

template <class T>
void testAll(bool all) {
  for (const auto [m, n] : {std::pair(1, 1), {9, 9}, {30, 7}, {7, 30}, {90, 70}}) qr<T>(randomMatrix<T>(m, n));
  // What remains of each further column of a matrix of rank 1 is smaller, until it underflows.
  qr<T>(Dense::of(40, 40, [](int, int j) { return j == 0 ? 0 : 1; }), "geqrf of rank 1");
#ifdef __COCL__
  for (const double scale : {0x1p-100, 0x1p100}) qr<T>(scale * randomMatrix<T>(12, 5), "geqrf far from 1");
#endif
  blockReflector<T>(12, 5, CUBLAS_DIRECT_FORWARD);
  blockReflector<T>(12, 5, CUBLAS_DIRECT_BACKWARD);
  for (const cublasFillMode_t uplo : {kLower, kUpper}) {
    for (const int n : {1, 2, 70}) tridiagonal<T>(n, uplo);
    if (all) tridiagonal<T>(300, uplo);
  }
  for (const auto [m, n] : {std::pair(1, 1), {5, 2}, {32, 32}, {80, 67}}) bidiagonal<T>(m, n);
  if (all) qr<T>(randomMatrix<T>(300, 200)), bidiagonal<T>(300, 270);
}

int main(int argc, char** argv) {
  return runForTypes(argc, argv, [](auto number, bool all) { testAll<decltype(number)>(all); });
}
