// Arithmetic and conversions with a stated rounding give what the host gives in that rounding mode.
// flags: -Xcompiler -frounding-math
#include <cfenv>

#include "on_device.h"

template <class T>
struct Operands {
  T x, y, z;
  long long integer;
};

template <class T>
struct Results {
  struct {
    T sum, difference, product, quotient, reciprocal, root, fused, fromSigned, fromUnsigned;
    float narrowed, fromInt, fromUint;
    int toInt;
    unsigned toUint;
    long long toSigned;
    unsigned long long toUnsigned;
  } in[4];
};

#define IN_MODE(T, p, fused, mode)           \
  {p##add_##mode(a.x, a.y),                  \
   p##sub_##mode(a.x, a.y),                  \
   p##mul_##mode(a.x, a.y),                  \
   p##div_##mode(a.x, a.y),                  \
   p##rcp_##mode(a.x),                       \
   p##sqrt_##mode(a.x),                      \
   fused##_##mode(a.x, a.y, a.z),            \
   __ll2##T##_##mode(a.integer),             \
   __ull2##T##_##mode(a.integer),            \
   __double2float_##mode(a.x),               \
   __int2float_##mode(int(a.integer)),       \
   __uint2float_##mode(unsigned(a.integer)), \
   __##T##2int_##mode(a.x),                  \
   __##T##2uint_##mode(a.x),                 \
   __##T##2ll_##mode(a.x),                   \
   __##T##2ull_##mode(a.x)}
#define IN_ALL_MODES(...)                                                                                    \
  {                                                                                                          \
    {                                                                                                        \
      IN_MODE(__VA_ARGS__, rn), IN_MODE(__VA_ARGS__, rz), IN_MODE(__VA_ARGS__, ru), IN_MODE(__VA_ARGS__, rd) \
    }                                                                                                        \
  }

struct Compute {
  __device__ Results<float> operator()(Operands<float> a) const { return IN_ALL_MODES(float, __f, __fmaf); }
  __device__ Results<double> operator()(Operands<double> a) const { return IN_ALL_MODES(double, __d, __fma); }
  __device__ float operator()(float x) const { return __frsqrt_rn(x); }
};

template <class Integer, class T>
Integer saturated(T x) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(x)) return sizeof(T) == 4 && sizeof(Integer) == 4 ? 0 : Integer(1ULL << (8 * sizeof(Integer) - 1));
  return Integer(fminl(fmaxl(nearbyintl(x), (long double)Limits::min()), (long double)Limits::max()));
}

template <class T>
void checkAll() {
  std::vector<Operands<T>> inputs;
  for (T x : specialValues<T>()) {
    for (T y : specialValues<T>()) {
      for (T z : {T(0), -T(0), -x * y, x, -y}) inputs.push_back({x, y, z, (long long)bitsOf(x)});
    }
  }
  for (int i = 0; i < 20000; ++i) {
    const auto operand = [&] {
      return i % 2 ? fromBits<T>(randomBits()) : T(ldexpl(randomBetween(-1, 1), randomBits() % 70));
    };
    const T x = operand(), y = operand();
    inputs.push_back({x, y, i % 3 ? operand() : -x * y, (long long)randomBits() >> i % 64});
  }
  const auto results = onDevice<Results<T>>(inputs, Compute{});
  const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  for (int mode = 0; mode < 4; ++mode) {
    std::fesetround(modes[mode]);
    for (size_t i = 0; i < inputs.size(); ++i) {
      const auto& got = results[i].in[mode];
      const volatile T x = inputs[i].x, y = inputs[i].y, z = inputs[i].z;
      // Through long double, which holds any integer, a conversion rounds once.
      const auto exact = [](auto integer) {
        const volatile long double held = integer;
        return held;
      };
      const long long integer = inputs[i].integer;
      CHECK(identical<T>(got.sum, x + y) && identical<T>(got.difference, x - y));
      CHECK(identical<T>(got.product, x * y) && identical<T>(got.fused, std::fma(x, y, z)));
      CHECK(identical<T>(got.quotient, x / y) && identical<T>(got.reciprocal, 1 / x));
      CHECK(identical<T>(got.root, std::sqrt(x)) && identical<float>(got.narrowed, x));
      CHECK(got.fromSigned == T(exact(integer)) && got.fromUnsigned == T(exact((unsigned long long)integer)));
      CHECK(got.fromInt == float(exact(int(integer))) && got.fromUint == float(exact(unsigned(integer))));
      CHECK(got.toInt == saturated<int>(T(x)) && got.toUint == saturated<unsigned>(T(x)));
      CHECK(got.toSigned == saturated<long long>(T(x)) && got.toUnsigned == saturated<unsigned long long>(T(x)));
    }
    std::fesetround(FE_TONEAREST);
  }
}

// Every float's reciprocal root is that of one in [1, 4), scaled.
void checkReciprocalRoots() {
  std::vector<float> inputs = specialValues<float>();
  for (uint64_t bits = bitsOf(1.0F); bits < bitsOf(4.0F); ++bits) inputs.push_back(fromBits<float>(bits));
  const auto results = onDevice<float>(inputs, Compute{});
  int wrong = 0;
  for (size_t i = 0; i < inputs.size(); ++i) wrong += !identical<float>(results[i], 1 / sqrtl(inputs[i]));
  CHECK(wrong == 0);
}

int main() {
  checkAll<float>();
  checkAll<double>();
  checkReciprocalRoots();
  return finish();
}
