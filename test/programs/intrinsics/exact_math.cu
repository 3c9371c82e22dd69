// The exact math functions, and their C++ overloads, give the host's bits. A device without subnormal floats computes
// as CUDA does with -ftz=true, so there the cases that have one are left out.
#include <algorithm>
#include <climits>

#include "on_device.h"

template <class T>
struct Operands {
  T x, y;
  int n;
};

template <class T>
struct Results {
  T reals[20];
  long long integers[5];
};

struct Compute {
  template <class T>
  __host__ __device__ Results<T> operator()(Operands<T> a) const {
    int exponent = 0, quotient = 0;
    T integral = 0;
    const T fraction = std::frexp(a.x, &exponent), rest = std::modf(a.x, &integral),
            left = std::remquo(a.x, a.y, &quotient);
    const bool ordinary = std::isfinite(a.x) && a.x != 0, fits = std::abs(a.x) < T(1e18);
    return {{fraction,
             rest,
             integral,
             left,
             std::remainder(a.x, a.y),
             std::fmod(a.x, a.y),
             std::ldexp(a.x, a.n),
             std::scalbn(a.x, a.n),
             std::scalbln(a.x, a.n * 100000000000L),
             std::logb(a.x),
             std::nextafter(a.x, a.y),
             std::fdim(a.x, a.y),
             std::round(a.x),
             std::rint(a.x),
             std::trunc(a.x),
             std::floor(a.x),
             std::ceil(a.x),
             std::copysign(a.x, a.y),
             max(a.x, a.y) + 0,
             min(a.x, a.y) + 0},
            {ordinary ? exponent : 0, std::isnan(left) ? 0 : quotient % 8, ordinary ? std::ilogb(a.x) : 0,
             fits ? std::llround(a.x) : 0, fits ? std::lrint(a.x) : 0}};
  }
};

struct Halve {
  __device__ float operator()(float x) const { return x * 0.5F; }
};

template <class T>
bool hasTinyNumber(const Operands<T>& operands, const Results<T>& results) {
  const auto isTiny = [](T x) { return x != 0 && std::abs(x) <= std::numeric_limits<T>::min(); };
  return isTiny(operands.x) || isTiny(operands.y) || std::any_of(results.reals, std::end(results.reals), isTiny);
}

template <class T>
void checkAll(bool flushes) {
  std::vector<Operands<T>> inputs;
  for (T x : specialValues<T>()) {
    for (T y : specialValues<T>())
      inputs.push_back({x, y, inputs.size() % 2 ? INT_MAX / 100 : -int(inputs.size() % 5)});
  }
  for (int i = 0; i < 5000; ++i) {
    const auto operand = [&] { return i % 2 ? fromBits<T>(randomBits()) : T(int(randomBetween(-200, 200))) / 4; };
    const T x = operand(), y = operand();
    if (!std::isnan(x + y)) inputs.push_back({x, y, int(randomBetween(-2, 2) * std::numeric_limits<T>::max_exponent)});
  }
  const auto results = onDevice<Results<T>>(inputs, Compute{});
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Results<T> expected = Compute{}(inputs[i]);
    if (flushes && hasTinyNumber(inputs[i], expected)) continue;
    int wrong = -1;
    for (int k = 0; k < 20; ++k) wrong = identical(results[i].reals[k], expected.reals[k]) ? wrong : k;
    for (int k = 0; k < 5; ++k) wrong = results[i].integers[k] == expected.integers[k] ? wrong : 20 + k;
    if (wrong >= 0 && checks_failed < 10)
      std::printf("result %d of %a, %a, %d\n", wrong, inputs[i].x, inputs[i].y, inputs[i].n);
    CHECK(wrong < 0);
  }
}

int main() {
  checkAll<float>(onDevice<float>(std::vector{std::numeric_limits<float>::min()}, Halve{})[0] == 0);
  checkAll<double>(false);
  return finish();
}
