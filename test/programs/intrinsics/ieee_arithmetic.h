// Compares IEEE's basic operations with the host's, on operands that cancel, tie, overflow and underflow.
#pragma once

#include "on_device.h"

template <class T>
struct Operands {
  T x, y, z;
  long long integer;
};

template <class T>
struct Results {
  static constexpr int kReals = 22, kIntegers = 5;
  T reals[kReals];
  long long integers[kIntegers];
};

struct Compute {
  template <class T>
  __host__ __device__ Results<T> operator()(Operands<T> a) const {
    const T x = a.x, y = a.y;
    const int order = (x < y) | (x <= y) << 1 | (x == y) << 2 | (x != y) << 3 | (x > y) << 4 | !(x >= y) << 5 |
                      (x < a.z || x > a.z) << 6 | (x != x || a.z != a.z) << 7;
    const unsigned long long natural = a.integer;
    return {{x + y,
             x - y,
             x * y,
             x / y,
             std::sqrt(x),
             std::fma(x, y, a.z),
             std::fmod(x, y),
             std::trunc(x),
             std::floor(x),
             std::ceil(x),
             std::rint(x),
             std::round(x),
             x == y ? x : std::fmin(x, y),
             x == y ? x : std::fmax(x, y),
             std::copysign(x, y),
             -std::fabs(x),
             T(float(x)),
             T(fromBits<float>(a.integer)),
             T(a.integer),
             T(natural),
             T(int(a.integer)),
             T(static_cast<__int128>(a.integer) * (a.integer | 1))},
            {order, std::fabs(x) < T(2e9) ? int(x) : 0, x > -1 && x < T(4e9) ? unsigned(x) : 0,
             std::fabs(x) < T(9e18) ? static_cast<long long>(x) : 0,
             x > -1 && x < T(18e18) ? static_cast<long long>(static_cast<unsigned long long>(x)) : 0}};
  }
};

// Runs of zeros and ones make the carries and ties that uniform bits never do.
inline uint64_t patternedBits() {
  const auto run = [] { return ~uint64_t{0} >> randomBits() % 64; };
  switch (randomBits() % 4) {
    case 0: return run() ^ run() ^ run();
    case 1: return randomBits() & ~run();
    case 2: return randomBits() | run();
    default: return randomBits();
  }
}

template <class T>
T randomReal(int exponent) {
  constexpr int kDigits = std::numeric_limits<T>::digits;
  const T fraction = T((patternedBits() >> (65 - kDigits)) | uint64_t{1} << (kDigits - 1));
  return std::ldexp(randomBits() % 2 ? fraction : -fraction, exponent - kDigits + 1);
}

template <class T>
Operands<T> randomOperands() {
  using Limits = std::numeric_limits<T>;
  const auto within = [](int most) { return int(randomBits() % (2 * most + 1)) - most; };
  const auto nudged = [&](T x) { return std::isnormal(x) && x != 0 ? fromBits<T>(bitsOf(x) + within(2)) : x; };
  const auto quiet = [](T x) { return std::isnan(x) ? Limits::quiet_NaN() : x; };
  const int centres[] = {0,
                         Limits::min_exponent,
                         Limits::min_exponent / 2,
                         Limits::max_exponent / 2,
                         Limits::max_exponent,
                         within(Limits::max_exponent)};
  const int exponent = centres[randomBits() % 6] + within(Limits::digits + 12);
  const int others[] = {exponent + within(2), exponent + within(Limits::digits + 4), within(3),
                        within(Limits::max_exponent)};
  T x = randomReal<T>(exponent);
  const T y = randomReal<T>(others[randomBits() % 4]);
  // A quotient or a root that is all but exact, or all but halfway between two numbers.
  const long double halfway = (static_cast<long double>(y) + std::nextafter(y, T(0))) / 2;
  const T hard[] = {nudged(y), nudged(y * y), T(halfway * halfway), T(y * (halfway / std::exp2(std::logb(y))))};
  if (randomBits() % 3 == 0) x = quiet(hard[randomBits() % 4]);
  const T addends[] = {nudged(-x * y), randomReal<T>(std::ilogb(x * y) % 2000 + within(2 * Limits::digits + 4)),
                       randomReal<T>(within(Limits::max_exponent + Limits::digits))};
  const auto integer = static_cast<long long>(patternedBits()) >> (randomBits() % 2 ? 0 : randomBits() % 64);
  return {x, y, quiet(addends[randomBits() % 3]), integer};
}

template <class T>
void checkArithmetic(int count) {
  std::vector<Operands<T>> inputs;
  for (T x : specialValues<T>()) {
    for (T y : specialValues<T>()) {
      for (T z : specialValues<T>()) inputs.push_back({x, y, z, static_cast<long long>(bitsOf(float(z)))});
    }
  }
  for (int i = 0; i < count; ++i) inputs.push_back(randomOperands<T>());
  const auto results = onDevice<Results<T>>(inputs, Compute{});
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Results<T> expected = Compute{}(inputs[i]);
    int wrong = -1;
    for (int k = 0; k < Results<T>::kReals; ++k) wrong = identical(results[i].reals[k], expected.reals[k]) ? wrong : k;
    for (int k = 0; k < Results<T>::kIntegers; ++k)
      wrong = results[i].integers[k] == expected.integers[k] ? wrong : Results<T>::kReals + k;
    if (wrong >= 0 && checks_failed < 10)
      std::printf("result %d of %a, %a, %a, %lld\n", wrong, inputs[i].x, inputs[i].y, inputs[i].z, inputs[i].integer);
    CHECK(wrong < 0);
  }
}
