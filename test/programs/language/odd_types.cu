// Integers of widths that OpenCL C lacks, and vector types, compute what they do on the host.
// oclgrind:
#include "same_as_host.h"

using u64 = unsigned long long;
using u128 = unsigned __int128;

struct Operands {
  u128 a, b;
};

template <int Bits>
struct Arithmetic {
  using U = unsigned _BitInt(Bits);
  using S = signed _BitInt(Bits);
  struct Results {
    u128 values[16];
  };

  __host__ __device__ static u128 digest(U value) { return u128(value) ^ u128(value >> (Bits / 2)) * 3; }

  __host__ __device__ void operator()(const Operands& in, Results& out) const {
    const U a = U(in.a) * U(in.b | 1) + U(in.a);
    const U b = U(in.b);
    const U divisor = b == 0 || S(b) == -1 ? U(2) : b;
    const int shift = int(in.b >> 3 & 255) % Bits;
    U product = 0;
    S sum = 0;
    const U results[] = {U(a + b),
                         U(a - b),
                         U(a * b),
                         U(a / divisor),
                         U(a % divisor),
                         U(S(a) / S(divisor)),
                         U(S(a) % S(divisor)),
                         U(a << shift),
                         U(a >> shift),
                         U(S(a) >> shift),
                         a < b ? a : b,
                         S(a) < S(b) ? a : b};
    u128* next = out.values;
    for (const U result : results) *next++ = digest(result);
    *next++ = __builtin_popcountg(a) + 256 * __builtin_clzg(a, Bits) + 65536 * __builtin_ctzg(a, Bits);
    *next++ = __builtin_mul_overflow(a, b, &product) + 2 * __builtin_add_overflow(S(a), S(b), &sum);
    *next++ = digest(__builtin_elementwise_bitreverse(a));
    *next++ = u128(__int128(S(a)));
  }
};

struct Conversions {
  struct Results {
    u128 from_double, from_float;
    double to_double[2];
    float to_float[2];
    u64 chosen;
  };

  __host__ __device__ void operator()(const Operands& in, Results& out) const {
    const u128 value = in.a >> (in.b & 127);
    out.to_double[0] = double(value);
    out.to_double[1] = double(__int128(value));
    out.to_float[0] = float(value);
    out.to_float[1] = float(__int128(value));
    out.from_double = u128(__int128(out.to_double[1] * 0.3));
    out.from_float = u128(float(value / 2) * 0.3f);
    switch (in.a) {
      case 1: out.chosen = u64(in.b); break;
      case u128(1) << 64: out.chosen = u64(in.b) * 5; break;
      case ~u128(0): out.chosen = u64(in.b >> 64); break;
      default: break;
    }
  }
};

struct Vectors {
  using Bytes = unsigned char __attribute__((ext_vector_type(16)));
  using Shorts = short __attribute__((ext_vector_type(8)));
  using Floats = float __attribute__((ext_vector_type(3)));
  struct Results {
    Bytes bytes;
    Shorts shorts;
    float x, y;
    u64 element;
  };

  __host__ __device__ __noinline__ static Shorts mix(Bytes a, Shorts b) {
    return __builtin_bit_cast(Shorts, a) > b ? b : b >> 3;
  }

  __host__ __device__ void operator()(const Operands& in, Results& out) const {
    const auto a = __builtin_bit_cast(Bytes, in.a);
    auto b = __builtin_bit_cast(Shorts, in.b);
    b[in.a & 7] = 77;
    out.bytes = __builtin_elementwise_add_sat(a, a.sfedcba9876543210);
    out.shorts = mix(a, b);
    const Floats scaled = __builtin_convertvector(b.s025, Floats) * 0.5f;
    out.x = scaled.z;
    out.y = scaled.x;
    out.element = a[in.b & 15];
  }
};

template <class Function>
void check(const std::vector<Operands>& inputs) {
  check_same_as_host<Function, typename Function::Results>(inputs);
}

int main() {
  const u128 noise = u128(0x9E3779B97F4A7C15ull) << 64 | 0xD1B54A32D192ED03ull;
  const u128 values[] = {0,     1,     ~u128(0),      u128(1) << 64, u128(1) << 127,
                         ~0ull, noise, noise * noise, noise >> 70,   (u128(1) << 100) + (u128(1) << 47) + 1};
  std::vector<Operands> inputs;
  for (const u128 a : values) {
    for (const u128 b : values) inputs.push_back({a, b});
  }
  check<Arithmetic<5>>(inputs);
  check<Arithmetic<33>>(inputs);
  check<Arithmetic<65>>(inputs);
  check<Arithmetic<128>>(inputs);
  check<Conversions>(inputs);
  check<Vectors>(inputs);
  return finish();
}
