// Tests of the routines on matrices.
#pragma once

#include "cublas_check.h"

inline void check_gemm(cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k) {
  const Number alpha = number(2, -1), beta = number(-1, 3);
  const Dense a = random_matrix(m, k), b = random_matrix(k, n), c = random_matrix(m, n), product = alpha * (a * b);
  const Dense left = op(transa, a), right = op(transb, b);
  const Array da(left.stored()), db(right.stored()), added(c.stored()), overwritten((kPoison * c).stored());
  CALL(gemm, transa, transb, m, n, k, scalar(alpha), da, left.ld(), db, right.ld(), scalar(beta), added, c.ld());
  CALL(gemm_64, transa, transb, m, n, k, scalar(alpha), da, left.ld(), db, right.ld(), scalar(0), overwritten, c.ld());
  CHECK(added.holds((product + beta * c).stored()) && overwritten.holds(product.stored()));
}

inline void test_gemm() {
  for (const auto transa : {N, T, H}) {
    for (const auto transb : {N, T, H}) {
      check_gemm(transa, transb, 70, 67, 19);
      check_gemm(transa, transb, 1, 9, 5);
      check_gemm(transa, transb, 5, 3, 2101);
    }
  }
  // Without a product, C is still scaled.
  const Dense c = random_matrix(5, 6);
  const Array unread(Numbers(30, kPoison)), dc(c.stored());
  CALL(gemm, N, N, 5, 6, 0, scalar(1), unread, 5, unread, 1, scalar(2), dc, c.ld());
  // NVIDIA's library does read the operands if the zero is on the device.
  const Array zero({0}, tested, Array::kHost), three({3}, tested, Array::kHost);
  OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));
  CALL(gemm, N, N, 5, 6, 5, zero, unread, 5, unread, 5, three, dc, c.ld());
  CALL(gemm, N, N, 0, 6, 5, scalar(1), unread, 5, unread, 5, scalar(0), dc, c.ld());
  CHECK(dc.holds((6.0 * c).stored()));
}

inline void test_elementwise() {
  const int m = 45, n = 35;
  const Number alpha = number(2, -1), beta = number(-1, 3);
  const Dense a = random_matrix(m, n), b = random_matrix(m, n), x = random_matrix(m);
  const Array da(a.stored()), c((kPoison * a).stored());
  for (const auto trans : {N, T, H}) {
    const Dense second = op(trans, b);
    CALL(geam, N, trans, m, n, scalar(alpha), da, a.ld(), scalar(beta), Array(second.stored()), second.ld(), c, a.ld());
    CHECK(c.holds((alpha * a + beta * b).stored()));
  }
  CALL(dgmm, CUBLAS_SIDE_LEFT, m, n, da, a.ld(), Array(x.spread(2)), 2, c, a.ld());
  CALL(dgmm, CUBLAS_SIDE_RIGHT, m, n, c, a.ld(), Array(x.values), 1, c, a.ld());
  CHECK(c.holds(Dense(m, n, [&](int i, int j) { return x(i) * a(i, j) * x(j); }).stored()));
}

inline void test_mirrored_products() {
  const int n = 35, k = 21;
  const Number alpha = number(2, -1), beta = number(-1, 3);
  const Dense half = random_matrix(n, n), hermitian = half + op(H, half), symmetric = half + op(T, half);
  const Dense a = random_matrix(n, k), b = random_matrix(n, k), wide = op(T, a);
  for (const auto uplo : {kUpper, kLower}) {
    const Array dh(hermitian.stored(triangle(uplo))), ds(symmetric.stored(triangle(uplo)));
    const Array left(b.stored()), right((kPoison * wide).stored());
    CALL_EITHER(symm, hemm, CUBLAS_SIDE_LEFT, uplo, n, k, scalar(alpha), dh, half.ld(), Array(a.stored()), a.ld(),
                scalar(beta), left, a.ld());
    CALL(symm, CUBLAS_SIDE_RIGHT, uplo, k, n, scalar(alpha), ds, half.ld(), Array(wide.stored()), wide.ld(), scalar(0),
         right, wide.ld());
    CHECK(left.holds((alpha * hermitian * a + beta * b).stored()) && right.holds((alpha * wide * symmetric).stored()));

    for (const bool plain : {true, false}) {
      const int ld = plain ? a.ld() : wide.ld();
      const auto transposed = plain ? N : T, adjoint = plain ? N : H;
      const Array at(op(transposed, a).stored()), bt(op(transposed, b).stored()), s(symmetric.stored(triangle(uplo)));
      CALL(syrk, uplo, transposed, n, k, scalar(alpha), at, ld, scalar(beta), s, half.ld());
      CALL(syr2k, uplo, transposed, n, k, scalar(beta), at, ld, bt, ld, scalar(2), s, half.ld());
      const Dense both = a * op(T, b) + b * op(T, a);
      CHECK(s.holds((2.0 * (alpha * a * op(T, a) + beta * symmetric) + beta * both).stored(triangle(uplo))));

      const Array ah(op(adjoint, a).stored()), bh(op(adjoint, b).stored()), h((kPoison * half).stored());
      const Array two = scalar(2, real_type()), zero = scalar(0, real_type());
      CALL_EITHER(syrk, herk, uplo, adjoint, n, k, two, ah, ld, zero, h, half.ld());
      CALL_EITHER(syr2k, her2k, uplo, adjoint, n, k, scalar(alpha), ah, ld, bh, ld, two, h, half.ld());
      CALL_EITHER(syrkx, herkx, uplo, adjoint, n, k, scalar(3), bh, ld, bh, ld, two, h, half.ld());
      const Dense one = alpha * a * op(H, b);
      CHECK(h.holds((8.0 * a * op(H, a) + 2.0 * (one + op(H, one)) + 3.0 * b * op(H, b)).stored(triangle(uplo))));
    }
  }
}

inline void check_triangular(int n, int others, cublasFillMode_t uplo, cublasOperation_t trans, bool unit) {
  const Number alpha = number(0.5, -1);
  const auto diag = unit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
  const Dense a = triangular_matrix(n, uplo, unit);
  const Array da(a.stored(triangle(uplo, !unit)));
  for (const auto side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
    const Dense b = side == CUBLAS_SIDE_LEFT ? random_matrix(n, others) : random_matrix(others, n);
    const Array db(b.stored()), other((kPoison * b).stored());
    const Array& c = unit ? db : other;
    CALL(trmm, side, uplo, trans, diag, b.rows, b.columns, scalar(alpha), da, a.ld(), db, b.ld(), c, b.ld());
    CHECK(c.holds((alpha * (side == CUBLAS_SIDE_LEFT ? op(trans, a) * b : b * op(trans, a))).stored()));
    CALL(trsm, side, uplo, trans, diag, b.rows, b.columns, scalar(alpha), da, a.ld(), c, b.ld());
    CHECK(c.holds((alpha * alpha * b).stored()));
  }
}

inline void test_triangular_matrices() {
  for (const auto uplo : {kUpper, kLower}) {
    for (const auto trans : {N, T, H}) {
      check_triangular(135, 7, uplo, trans, false);
      check_triangular(9, 70, uplo, trans, true);
    }
  }
}

// These span several tiles, and complex ones become real products.
inline void test_large_matrices() {
  check_gemm(N, H, 260, 257, 259);
  if (!exhaustive) return;
  check_gemm(H, N, 256, 256, 256);
  check_gemm(T, T, 257, 300, 256);
  check_triangular(520, 260, kLower, H, false);
}
