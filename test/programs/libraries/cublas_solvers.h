// Tests of the routines that take arrays of pointers.
#pragma once

#include "cublas_check.h"

inline Dense identity(int n) {
  return {n, n, [](int i, int j) { return i == j ? 1 : 0; }};
}

// Well conditioned, but only with pivoting.
inline Dense invertible_matrix(int rows, int columns) {
  const Dense noise = random_matrix(rows, columns);
  return {rows, columns, [&](int i, int j) { return noise(i, j) / 16.0 + (i == (j + 2) % rows ? number(4, 3) : 0); }};
}

inline Dense read_matrix(const Array& array, int rows, int columns) {
  const Numbers values = array.read();
  return {rows, columns, [&](int i, int j) { return values[i + j * (rows + Dense::kPadding)]; }};
}

inline bool agree(const Dense& got, const Dense& want) {
  return Array(got.values, tested, Array::kHost).holds(want.values);
}

inline void test_batched_products() {
  const Number alpha = number(2, -1);
  for (const int n : {6, exhaustive ? 70 : 1}) {
    const Dense a = random_matrix(n, n), b = random_matrix(n, n), c = random_matrix(n, n);
    const Batch left({a.stored(), b.stored()}), right({b.stored(), c.stored()}), out({c.stored(), a.stored()});
    CALL(gemmBatched, H, N, n, n, n, scalar(alpha), left, a.ld(), right, a.ld(), scalar(1), out, a.ld(), 2);
    CHECK(out[0].holds((alpha * op(H, a) * b + c).stored()) && out[1].holds((alpha * op(H, b) * c + a).stored()));

    const Dense x = random_matrix(n), triangular = triangular_matrix(n, kUpper, false);
    const Batch dx({x.values, x.values}), dy({x.spread(2), x.spread(2)});
    CALL(gemvBatched, N, n, n, scalar(alpha), left, a.ld(), dx, 1, scalar(0), dy, 2, 2);
    CHECK(dy[0].holds((alpha * a * x).spread(2)) && dy[1].holds((alpha * b * x).spread(2)));

    const Batch factors({triangular.stored(), (2.0 * triangular).stored()});
    const Batch sides({(a * triangular).stored(), (b * triangular).stored()});
    CALL(trsmBatched, CUBLAS_SIDE_RIGHT, kUpper, N, CUBLAS_DIAG_NON_UNIT, n, n, scalar(2), factors, a.ld(), sides,
         a.ld(), 2);
    CHECK(sides[0].holds((2.0 * a).stored()) && sides[1].holds(b.stored()));
  }
}

inline void test_lu() {
  for (const int n : {7, exhaustive ? 70 : 3}) {
    const Dense a = invertible_matrix(n, n), x = random_matrix(n, 2);
    const Dense singular(n, n, [&](int i, int j) { return j == 1 ? 0 : a(i, j); });
    const Batch lu({a.stored(), singular.stored(), (2.0 * a).stored()}), inverses(std::vector(3, a.stored()));
    const Array pivots(Numbers(3 * n), CUDA_R_32I), info({9, 9, 9}, CUDA_R_32I), later_info({9, 9, 9}, CUDA_R_32I);
    if (n <= 32) {
      CALL(matinvBatched, n, lu, a.ld(), inverses, a.ld(), info, 1);
      CHECK(agree(read_matrix(inverses[0], n, n) * a, identity(n)));
    }
    CALL(getrfBatched, n, lu, a.ld(), pivots, info, 3);
    CHECK(info.holds({0, 2, 0}) && pivots.read()[0] == 3.0);
    CALL(getriBatched, n, lu, a.ld(), pivots, inverses, a.ld(), later_info, 3);
    CHECK(later_info.read()[1] != 0.0 && later_info.read()[2] == 0.0);
    CHECK(agree(read_matrix(inverses[2], n, n) * (2.0 * a), identity(n)));
    for (const auto trans : {N, T, H}) {
      const Batch sides({(op(trans, a) * x).stored()});
      int status = 1;
      CALL(getrsBatched, trans, n, 2, lu, a.ld(), pivots, sides, x.ld(), &status, 1);
      CHECK(status == 0 && sides[0].holds(x.stored()));
    }

    const Dense lower = triangular_matrix(n, kLower, true), upper = triangular_matrix(n, kUpper, false);
    const Batch unpivoted({(lower * upper).stored()});
    CALL(getrfBatched, n, unpivoted, a.ld(), nullptr, info, 1);
    CHECK(unpivoted[0].holds((lower + upper + -1.0 * identity(n)).stored()));
  }
}

inline void test_qr() {
  const int m = 9, n = 5;
  const Dense a = invertible_matrix(m, n), b = random_matrix(m, 2);
  const Batch qr({a.stored()}), tau({Numbers(n)});
  int status = 1;
  CALL(geqrfBatched, m, n, qr, a.ld(), tau, &status, 1);
  const Dense factors = read_matrix(qr[0], m, n);
  Dense product(m, n, [&](int i, int j) { return i <= j ? factors(i, j) : 0; });
  for (int j = n - 1; j >= 0; --j) {
    const Dense v(m, 1, [&](int i, int) { return i > j ? factors(i, j) : Number(i == j); });
    product = product + -tau[0].read()[j] * v * op(H, v) * product;
  }
  CHECK(status == 0 && agree(product, a));

  const Batch systems({a.stored(), a.stored()}), sides({(2.0 * b).stored(), b.stored()});
  const Array info({9, 9}, CUDA_R_32I);
  CALL(gelsBatched, N, m, n, 2, systems, a.ld(), sides, b.ld(), &status, info, 2);
  const Dense solved = read_matrix(sides[1], m, 2), x(n, 2, solved);
  CHECK(status == 0 && info.holds({0, 0}) && agree(op(H, a) * a * x, op(H, a) * b));
}
