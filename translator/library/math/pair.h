// Double-word arithmetic: a number as the sum of two floats or two doubles, with nearly twice their digits. It gives
// float functions their accuracy without double. No operation here copes with overflow.
#pragma once

#include "translator/library/math/real.h"

namespace cocl::math {

template <class T>
struct Pair {
  T high;  // the sum, rounded
  T low = 0;
};

// For |larger| >= |smaller|, or larger = 0.
template <class T>
DEVICE constexpr Pair<T> orderedSum(T larger, T smaller) {
  const T sum = larger + smaller;
  return {sum, smaller - (sum - larger)};
}

template <class T>
DEVICE constexpr Pair<T> exactSum(T a, T b) {
  const T sum = a + b;
  const T fromB = sum - a;
  return {sum, (a - (sum - fromB)) + (b - fromB)};
}

template <class T>
DEVICE Pair<T> exactProduct(T a, T b) {
  const T product = a * b;
  return {product, fma(a, b, -product)};
}

// For a factor that is a power of two, or its negative.
template <class T>
DEVICE constexpr Pair<T> scaledBy(Pair<T> a, std::type_identity_t<T> factor) {
  return {a.high * factor, a.low * factor};
}

template <class T>
DEVICE constexpr Pair<T> operator-(Pair<T> a) {
  return {-a.high, -a.low};
}

template <class T>
DEVICE constexpr Pair<T> operator+(Pair<T> a, std::type_identity_t<T> b) {
  const Pair<T> sum = exactSum(a.high, b);
  return orderedSum(sum.high, sum.low + a.low);
}

template <class T>
DEVICE constexpr Pair<T> operator+(Pair<T> a, Pair<T> b) {
  const Pair<T> sum = exactSum(a.high, b.high);
  return orderedSum(sum.high, sum.low + (a.low + b.low));
}

template <class T>
DEVICE constexpr Pair<T> operator-(Pair<T> a, Pair<T> b) {
  return a + -b;
}

template <class T>
DEVICE Pair<T> operator*(Pair<T> a, std::type_identity_t<T> b) {
  const Pair<T> product = exactProduct(a.high, b);
  return orderedSum(product.high, fma(a.low, b, product.low));
}

template <class T>
DEVICE Pair<T> operator*(Pair<T> a, Pair<T> b) {
  const Pair<T> product = exactProduct(a.high, b.high);
  return orderedSum(product.high, fma(a.low, b.high, fma(a.high, b.low, product.low)));
}

// The divisor's reciprocal must be a normal number.
template <class T>
DEVICE Pair<T> operator/(Pair<T> a, Pair<T> b) {
  const T reciprocal = 1 / b.high;
  const T quotient = a.high * reciprocal;
  const T remainder = fma(-quotient, b.low, fma(-quotient, b.high, a.high) + a.low);
  return orderedSum(quotient, remainder * reciprocal);
}

template <class T>
DEVICE Pair<T> sqrt(Pair<T> a) {
  const T root = sqrt(a.high);
  return orderedSum(root, root == 0 ? 0 : (fma(-root, root, a.high) + a.low) / (2 * root));
}

}  // namespace cocl::math
