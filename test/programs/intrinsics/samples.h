// Inputs for the tests of the device library, the same on every run.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <vector>

inline uint64_t randomBits() {
  static uint64_t state = 0;
  uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

inline long double randomBetween(long double low, long double high) {
  return low + (high - low) * randomBits() * 0x1p-64L;
}

template <class T>
__host__ __device__ T fromBits(uint64_t bits) {
  T value;
  memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

template <class T>
__host__ __device__ uint64_t bitsOf(T value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}

// Tells the zeros apart, but not the NaNs.
template <class T>
bool identical(T a, T b) {
  return std::isnan(a) ? std::isnan(b) : bitsOf(a) == bitsOf(b);
}

template <class T>
std::vector<T> specialValues() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values = {Limits::quiet_NaN()};
  for (T size : {T(0), T(0.5), T(1), T(2), T(3), T(2.5), 1 - Limits::epsilon() / 2, 1 + Limits::epsilon(),
                 Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity()}) {
    values.insert(values.end(), {size, -size});
  }
  return values;
}
