// Tests of the routines on a matrix and vectors.
#pragma once

#include "cublas_check.h"

// Its leading dimension is below + above + 2.
inline Numbers band_storage(const Dense& a, int below, int above, bool with_diagonal = true) {
  return Dense(below + above + 2, a.columns,
               [&](int place, int j) {
                 const int i = j + place - above;
                 return i >= 0 && i < a.rows && i - j <= below && (i != j || with_diagonal) ? a(i, j) : kPoison;
               })
      .values;
}

inline Numbers band_storage(const Dense& a, cublasFillMode_t uplo, int width, bool with_diagonal = true) {
  return band_storage(a, uplo == kUpper ? 0 : width, uplo == kUpper ? width : 0, with_diagonal);
}

inline Numbers packed_storage(const Dense& a, cublasFillMode_t uplo) {
  Numbers packed;
  for (int i = 0; i < a.rows * a.rows; ++i) {
    if (triangle(uplo)(i % a.rows, i / a.rows)) packed.push_back(a.values[i]);
  }
  return packed;
}

inline Dense within_band(const Dense& a, int below, int above) {
  return {a.rows, a.columns, [&](int i, int j) { return i - j <= below && j - i <= above ? a(i, j) : 0; }};
}

// `call` gets alpha, x with an increment of -2, beta, and y with an increment of 3.
template <class Call>
bool multiplies_like(const Dense& a, Call call) {
  const Number alpha = number(2, 1);
  const Dense x = random_matrix(a.columns), y = random_matrix(a.rows), product = alpha * (a * x);
  const Array added(y.spread(3)), overwritten((kPoison * y).spread(3)), dx(x.spread(-2));
  call(scalar(alpha), dx, scalar(number(-1, 2)), added);
  call(scalar(alpha), dx, scalar(0), overwritten);
  return added.holds((product + number(-1, 2) * y).spread(3)) && overwritten.holds(product.spread(3));
}
#define PRODUCT(real, complex, ...)                                            \
  [&](const Array& alpha, const Array& x, const Array& beta, const Array& y) { \
    CALL_EITHER(real, complex, __VA_ARGS__, x, -2, beta, y, 3);                \
  }

inline void test_general_vector_products() {
  for (const auto trans : {N, T, H}) {
    for (const Dense& a : {random_matrix(300, 37), random_matrix(3, 1100), random_matrix(1, 1)}) {
      CHECK(multiplies_like(op(trans, a),
                            PRODUCT(gemv, gemv, trans, a.rows, a.columns, alpha, Array(a.stored()), a.ld())));
    }
    const Dense band = within_band(random_matrix(23, 31), 2, 5);
    CHECK(multiplies_like(op(trans, band),
                          PRODUCT(gbmv, gbmv, trans, 23, 31, 2, 5, alpha, Array(band_storage(band, 2, 5)), 9)));
  }
}

inline void test_hermitian_vector_products() {
  const int n = 41;
  const Dense half = random_matrix(n, n), a = half + op(H, half), band = within_band(a, 3, 3);
  // The diagonal's imaginary part is to be ignored.
  const Dense noisy(n, n, [&](int i, int j) { return a(i, j) + number(0, i == j); });
  for (const auto uplo : {kUpper, kLower}) {
    CHECK(multiplies_like(a, PRODUCT(symv, hemv, uplo, n, alpha, Array(noisy.stored(triangle(uplo))), a.ld())));
    CHECK(multiplies_like(a, PRODUCT(spmv, hpmv, uplo, n, alpha, Array(packed_storage(noisy, uplo)))));
    CHECK(multiplies_like(band, PRODUCT(sbmv, hbmv, uplo, n, 3, alpha, Array(band_storage(noisy, uplo, 3)), 5)));
    const Dense symmetric = half + op(T, half);
    CHECK(multiplies_like(symmetric,
                          PRODUCT(symv, symv, uplo, n, alpha, Array(symmetric.stored(triangle(uplo))), a.ld())));
  }
}

inline void test_rank_updates() {
  const int n = 37;
  const Number alpha = number(2, -1);
  const Dense x = random_matrix(n), y = random_matrix(n), half = random_matrix(n, n), a = half + op(H, half);
  const Array dx(x.spread(-2)), dy(y.spread(3)), general(half.stored());
  CALL_EITHER(ger, geru, n, n, scalar(alpha), dx, -2, dy, 3, general, a.ld());
  CALL_EITHER(ger, gerc, n, n, scalar(3), dy, 3, dx, -2, general, a.ld());
  CHECK(general.holds((half + alpha * x * op(T, y) + 3.0 * y * op(H, x)).stored()));

  for (const auto uplo : {kUpper, kLower}) {
    const Array full(a.stored(triangle(uplo))), packed(packed_storage(a, uplo));
    CALL_EITHER(syr, her, uplo, n, scalar(3, real_type()), dx, -2, full, a.ld());
    CALL_EITHER(spr, hpr, uplo, n, scalar(3, real_type()), dx, -2, packed);
    CALL_EITHER(syr2, her2, uplo, n, scalar(alpha), dx, -2, dy, 3, full, a.ld());
    CALL_EITHER(spr2, hpr2, uplo, n, scalar(alpha), dx, -2, dy, 3, packed);
    const Dense want = a + 3.0 * x * op(H, x) + alpha * x * op(H, y) + std::conj(alpha) * y * op(H, x);
    CHECK(full.holds(want.stored(triangle(uplo))) && packed.holds(packed_storage(want, uplo)));

    CALL(tpttr, uplo, n, Array(packed_storage(half, uplo)), full, a.ld());
    CALL(trttp, uplo, n, full, a.ld(), packed);
    CHECK(full.holds(half.stored(triangle(uplo))) && packed.holds(packed_storage(half, uplo)));
  }
}

// Each solve undoes the product before it.
inline void test_triangular_vectors() {
  const int n = 150, width = 4;
  const Dense x = random_matrix(n);
  const Array dx(x.spread(-2));
  for (const auto uplo : {kUpper, kLower}) {
    for (const auto diag : {CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT}) {
      const bool unit = diag == CUBLAS_DIAG_UNIT;
      const Dense a = triangular_matrix(n, uplo, unit), narrow = triangular_matrix(n, uplo, unit, width);
      const Array full(a.stored(triangle(uplo, !unit))), packed(packed_storage(a, uplo));
      const Array band(band_storage(narrow, uplo, width, !unit));
      for (const auto trans : {N, T, H}) {
        CALL(trmv, uplo, trans, diag, n, full, a.ld(), dx, -2);
        CHECK(dx.holds((op(trans, a) * x).spread(-2)));
        CALL(tpsv, uplo, trans, diag, n, packed, dx, -2);
        CALL(tpmv, uplo, trans, diag, n, packed, dx, -2);
        CHECK(dx.holds((op(trans, a) * x).spread(-2)));
        CALL(trsv, uplo, trans, diag, n, full, a.ld(), dx, -2);
        CALL(tbmv, uplo, trans, diag, n, width, band, width + 2, dx, -2);
        CHECK(dx.holds((op(trans, narrow) * x).spread(-2)));
        CALL(tbsv, uplo, trans, diag, n, width, band, width + 2, dx, -2);
        CHECK(dx.holds(x.spread(-2)));
      }
    }
  }
}
