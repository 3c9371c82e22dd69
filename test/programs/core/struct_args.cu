// Kernel parameters arrive with the host's layout: padded structs, embedded pointers, functors,
// lambdas, a 3 KB struct and 60 scalars. Each thread owns its copy of a by-value parameter.
// flags: --extended-lambda
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include <tuple>
#include <utility>
#include "check.h"
constexpr int kN = 64;
struct Inner {
  char tag;
  short grid[2][3];
  bool on;
};
struct Padded {
  bool flip;
  double scale;
  Inner inner[2];
  const int* in;
  char bias;
  int* out;
};
struct Table {
  int entries[768];
};
struct Empty {};
struct Affine {
  short mul;
  long long add;
  __device__ int operator()(int i) const { return i * mul + int(add >> 32); }
};

__global__ void padded(char first, Padded p, Empty, bool last) {
  const int t = threadIdx.x;
  Inner& inner = p.inner[t & 1];
  inner.grid[t / 2 % 2][t % 3] += t;  // must not be seen by any other thread
  __syncthreads();
  int sum = inner.on ? inner.tag : 0;
  for (int k = 0; k < 6; ++k) sum += inner.grid[k / 3][k % 3];
  p.out[t] = (p.flip ? -1 : 1) * int(p.in[t] * p.scale) + sum + p.bias + first + last;
}
__global__ void lookup(const int* in, Table table, int* out) { out[threadIdx.x] = table.entries[in[threadIdx.x]]; }
template <class F>
__global__ void tabulate(F f, int* out) {
  out[threadIdx.x] = f(threadIdx.x);
}
template <class... Args>
__global__ void spread(double* out, Args... args) {
  ((*out++ = double(args)), ...);
}

template <size_t I>
using Scalar = std::tuple_element_t<I % 5, std::tuple<signed char, double, short, float, long long>>;
template <size_t... I>
void launch_spread(double* out, int base, std::index_sequence<I...>) {
  spread<<<1, 1>>>(out, Scalar<I>(base + int(I))...);
}

int main() {
  std::vector<int> in(kN);
  for (int i = 0; i < kN; ++i) in[i] = 767 - 12 * i;
  int *d_in = to_device(in), *out = device_array<int>(kN);
  const Padded p{true, 2.5, {{'a', {{1, 2, 3}, {4, 5, 6}}, true}, {'b', {{-10, -20, -30}, {1, 1, 1}}, false}},
                 d_in, 9,   out};
  padded<<<1, kN>>>(3, p, Empty{}, true);
  auto got = to_host(out, kN);
  for (int t = 0; t < kN; ++t) CHECK(got[t] == -(in[t] * 5 / 2) + (t & 1 ? -57 : 21 + 'a') + t + 13);

  Table table;
  for (int i = 0; i < 768; ++i) table.entries[i] = i * i - 5;
  lookup<<<1, kN>>>(d_in, table, out);
  table = {};  // the launch has already captured its arguments
  got = to_host(out, kN);
  for (int t = 0; t < kN; ++t) CHECK(got[t] == in[t] * in[t] - 5);

  tabulate<<<1, kN>>>(Affine{-3, 17ll << 32}, out);
  got = to_host(out, kN);
  for (int t = 0; t < kN; ++t) CHECK(got[t] == 17 - 3 * t);

  const char offset = char(in[63]);
  const double ratio = in[0] / 767.0 * 4;
  tabulate<<<1, kN>>>([=] __device__(int i) { return offset + int(d_in[i] * ratio); }, out);
  got = to_host(out, kN);
  for (int t = 0; t < kN; ++t) CHECK(got[t] == 11 + in[t] * 4);

  double* scalars = device_array<double>(59);
  launch_spread(scalars, -in[62], std::make_index_sequence<59>());
  const auto spread_out = to_host(scalars, 59);
  for (int i = 0; i < 59; ++i) CHECK(spread_out[i] == i - 23);
  return finish();
}
