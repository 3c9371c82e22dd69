// Tests of the routines on vectors.
#pragma once

#include "cublas_check.h"

inline void test_updates() {
  const int n = 1100;
  const Number alpha = number(2, -1), sine = number(0.5, 0.25);
  const Dense x = random_matrix(n), y = random_matrix(n);
  for (const int incy : {1, -3}) {
    const Array dx(x.spread(2)), dy(y.spread(incy));
    CALL(axpy, n, scalar(alpha), dx, 2, dy, incy);
    const Dense sum = alpha * x + y;
    CALL(axpy, n, scalar(0), Array(Numbers(n, kPoison)), 1, dy, incy);
    CALL(swap_64, n, dx, 2, dy, incy);
    CHECK(dx.holds(sum.spread(2)) && dy.holds(x.spread(incy)));

    CALL(rot, n, dx, 2, dy, incy, scalar(0.75, real_type()), scalar(sine));
    CHECK(dx.holds((0.75 * sum + sine * x).spread(2)));
    CHECK(dy.holds((0.75 * x + -std::conj(sine) * sum).spread(incy)));

    CALL(copy, n, Array(y.values), 1, dx, 2);
    CALL(scal, n, scalar(alpha), dx, 2);
    CALL_EACH(Sscal, Dscal, Csscal, Zdscal, n, scalar(3, real_type()), dx, 2);
    CALL(scal, 0, scalar(alpha), dx, 2);
    CALL(scal, n, scalar(alpha), dx, -1);
    CHECK(dx.holds((3.0 * alpha * y).spread(2)));
  }
}

inline void test_reductions() {
  for (const int n : {70, 9000}) {
    const Dense y = random_matrix(n), base = random_matrix(n);
    // Ties, of which the first must win.
    const Dense x(n, 1, [&](int i, int) -> Number {
      if (i == 33 || i == n - 2) return i == 33 ? number(-9, 20) : number(9, -20);
      return i == 41 || i == n - 1 ? 0 : base(i) + 4.0;
    });
    const Array dx(x.spread(2)), dy(y.spread(-1)), result = scalar(kPoison), real = scalar(kPoison, real_type());
    CALL_EITHER(dot, dotu, n, dx, 2, dy, -1, result);
    CHECK(result.holds((op(T, x) * y).values));
    CALL_EITHER(dot, dotc, n, dx, 2, dy, -1, result);
    CHECK(result.holds((op(H, x) * y).values));
    CALL_EITHER(dot, dotc, 0, dx, 2, dy, -1, result);
    CHECK(result.holds({0}));

    double magnitudes = 0;
    for (const Number& value : x.values) magnitudes += std::abs(value.real()) + std::abs(value.imag());
    CALL_EACH(Sasum, Dasum, Scasum, Dzasum, n, dx, 2, real);
    CHECK(real.holds({magnitudes}));
    // The squares of the last two would overflow and underflow.
    for (const double scale : {1.0, is_double() ? 1e200 : 1e25, is_double() ? 1e-200 : 1e-25}) {
      CALL_EACH(Snrm2, Dnrm2, Scnrm2, Dznrm2, n, Array((scale * x).values), 1, real);
      CHECK_NEAR(real.read()[0].real() / scale, std::sqrt((op(H, x) * x)(0).real()), 1e-5);
    }

    const Array index = scalar(-1, CUDA_R_32I), wide = scalars({-1, -1}, CUDA_R_32I);
    CALL_EACH(Isamax, Idamax, Icamax, Izamax, n, dx, 2, index);
    CALL_EACH(Isamin_64, Idamin_64, Icamin_64, Izamin_64, n, dx, 2, wide);
    CHECK(index.holds({34}) && wide.holds({42, 0}));
    CALL_EACH(Isamax, Idamax, Icamax, Izamax, n, dx, -2, index);
    CHECK(index.holds({0}));
  }
}

// A rotation that is made from two numbers must take the second to zero.
inline void test_rotations() {
  for (const Numbers& pair : {Numbers{number(3, 1), number(-4, 2)}, {number(-5, 1), 2}, {0, 2}, {3, 0}}) {
    const Array a = scalar(pair[0]), b = scalar(pair[1]), cosine = scalar(0, real_type()), sine = scalar(0);
    CALL(rotg, a, b, cosine, sine);
    const Array x({pair[0]}), y({pair[1]});
    CALL(rot, 1, x, 1, y, 1, cosine, sine);
    CHECK(x.holds(a.read()) && y.holds({0}));
    CHECK_NEAR(std::abs(a.read()[0]), std::hypot(std::abs(pair[0]), std::abs(pair[1])), 1e-5);
  }
  if (is_complex()) return;
  for (const double weight : {2.0, 0.125, 0.0, 1e9}) {
    const Array d1 = scalar(weight), d2 = scalar(3), x1 = scalar(4), parameters = scalars(Numbers(5)), x({4}), y({2});
    CALL_EACH(Srotmg, Drotmg, Srotmg, Drotmg, d1, d2, x1, scalar(2), parameters);
    CALL_EACH(Srotm, Drotm, Srotm, Drotm, 1, x, 1, y, 1, parameters);
    CHECK(x.holds(x1.read()) && y.holds({0}));
    CHECK_NEAR(d1.read()[0].real() * std::norm(x1.read()[0]), weight * 16 + 12, 1e-5);
  }
}
