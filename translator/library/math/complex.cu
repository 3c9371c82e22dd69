// The functions that clang calls to multiply and divide complex numbers, with the rules of C's annex G: an operand with
// an infinite part is infinite, whatever its other part.
#include "translator/library/math/real.h"

namespace cocl::math {
namespace {

template <class T>
struct Complex {
  T real;
  T imaginary;

  [[nodiscard]] DEVICE bool isInfinite() const { return __builtin_isinf(real) || __builtin_isinf(imaginary); }
  [[nodiscard]] DEVICE bool isLost() const { return isNan(real) && isNan(imaginary); }
  [[nodiscard]] DEVICE Complex conjugate() const { return {real, -imaginary}; }
  [[nodiscard]] DEVICE Complex times(T factor) const { return {real * factor, imaginary * factor}; }
  [[nodiscard]] DEVICE Complex times(Complex other) const {
    return {real * other.real - imaginary * other.imaginary, real * other.imaginary + imaginary * other.real};
  }

  // A finite number that points the same way.
  [[nodiscard]] DEVICE Complex direction() const {
    const auto part = [&](T x) { return isInfinite() || isNan(x) ? copysign<T>(__builtin_isinf(x) ? 1 : 0, x) : x; };
    return {part(real), part(imaginary)};
  }
};

template <class T>
DEVICE Complex<T> multiply(Complex<T> a, Complex<T> b) {
  const Complex<T> product = a.times(b);
  if (!product.isLost() || !(a.isInfinite() || b.isInfinite())) return product;
  return a.direction().times(b.direction()).times(kInfinity<T>);
}

template <class T>
DEVICE Complex<T> divide(Complex<T> a, Complex<T> b) {
  // Scaling keeps the divisor's square in range.
  const T size = __builtin_elementwise_maxnum(fabs(b.real), fabs(b.imaginary));
  const int exponent = isFinitePositive(size) ? -decompose<T>(size, 0.5).exponent : 0;
  const Complex<T> scaled = {scale(b.real, exponent), scale(b.imaginary, exponent)};
  const T square = scaled.real * scaled.real + scaled.imaginary * scaled.imaginary;
  const Complex<T> product = a.times(scaled.conjugate());
  const Complex<T> quotient = {scale(product.real / square, exponent), scale(product.imaginary / square, exponent)};
  if (!quotient.isLost()) return quotient;
  if (square == 0) return a.times(copysign(kInfinity<T>, b.real));
  if (a.isInfinite() && isFinite(square)) return a.direction().times(scaled.conjugate()).times(kInfinity<T>);
  if (b.isInfinite() && isFinite(a.real) && isFinite(a.imaginary)) return a.times(b.direction().conjugate()).times(0);
  return quotient;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE(name, operation, T)                           \
  EXPORT _Complex T name(T a, T b, T c, T d) {               \
    const Complex<T> result = operation<T>({a, b}, {c, d});  \
    return __builtin_complex(result.real, result.imaginary); \
  }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE(__mulsc3, multiply, float)
DEFINE(__muldc3, multiply, double)
DEFINE(__divsc3, divide, float)
DEFINE(__divdc3, divide, double)

}  // namespace cocl::math
