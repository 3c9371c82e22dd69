// Every atomic operation, on global and on shared memory, with the right signedness and return
// value; and the last-block pattern built on __threadfence.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include <algorithm>
#include "check.h"
using u64 = unsigned long long;
constexpr int kBlocks = 6, kThreads = 96, kN = kBlocks * kThreads;
struct Cells {
  int add, sub, min, max, exch, exch_returns;
  unsigned umin, umax, all, any, parity, inc, dec, cas;
  u64 add64, max64, xor64;
  long long min64;
  float addf;
  double addd;
};

__device__ void update(Cells* c, int v) {
  atomicAdd(&c->add, v), atomicSub(&c->sub, v), atomicMin(&c->min, v), atomicMax(&c->max, v);
  atomicAdd(&c->exch_returns, atomicExch(&c->exch, v));
  atomicMin(&c->umin, unsigned(v)), atomicMax(&c->umax, unsigned(v));
  atomicAnd(&c->all, unsigned(v) | 0x101u), atomicOr(&c->any, unsigned(v) & 0xF0F0u),
      atomicXor(&c->parity, unsigned(v));
  atomicInc(&c->inc, 6u), atomicDec(&c->dec, 10u);
  const long long wide = v * 0x100000001ll;
  atomicAdd(&c->add64, u64(wide)), atomicMax(&c->max64, u64(wide)), atomicXor(&c->xor64, u64(wide)),
      atomicMin(&c->min64, wide);
  atomicAdd(&c->addf, v * 0.25f), atomicAdd(&c->addd, v * 1048576.5);
  for (unsigned seen = 0, expected = 1; seen != expected;)
    expected = seen, seen = atomicCAS(&c->cas, expected, expected * (unsigned(v) | 1));
}

__global__ void hammer(const int* in, Cells start, Cells* global, volatile int* partial, Cells* per_block,
                       unsigned* done, int* total) {
  __shared__ Cells shared;
  if (threadIdx.x == 0) shared = start;
  __syncthreads();
  const int v = in[blockIdx.x * kThreads + threadIdx.x];
  update(global, v);
  update(&shared, v);
  __syncthreads();
  if (threadIdx.x != 0) return;
  per_block[blockIdx.x] = shared;
  partial[blockIdx.x] = shared.add;
  __threadfence();
  if (atomicInc(done, gridDim.x - 1) != gridDim.x - 1) return;
  __threadfence();
  int sum = 0;
  for (int b = 0; b < gridDim.x; ++b) sum += partial[b];
  *total = sum;
}

int verify(const Cells& c, const int* v, int n) {
  int sum = 0;
  unsigned umin = ~0u, umax = 0, all = ~0u, any = 0, parity = 0, product = 1;
  u64 max64 = 0, xor64 = 0;
  for (int i = 0; i < n; ++i) {
    const unsigned u = v[i];
    const u64 wide = v[i] * 0x100000001ll;
    sum += v[i], umin = std::min(umin, u), umax = std::max(umax, u), all &= u | 0x101u, any |= u & 0xF0F0u;
    parity ^= u, product *= u | 1, max64 = std::max(max64, wide), xor64 ^= wide;
  }
  const int lo = *std::min_element(v, v + n), hi = *std::max_element(v, v + n);
  CHECK(c.add == sum && c.sub == -sum && c.min == lo && c.max == hi && c.exch + c.exch_returns == sum);
  CHECK(c.umin == umin && c.umax == umax && c.all == all && c.any == any && c.parity == parity);
  CHECK(c.inc == n % 7u && c.dec == (11 - n % 11u) % 11 && c.cas == product);
  CHECK(c.add64 == u64(sum * 0x100000001ll) && c.max64 == max64 && c.xor64 == xor64 && c.min64 == lo * 0x100000001ll);
  CHECK(c.addf == sum * 0.25f && c.addd == sum * 1048576.5);
  return sum;
}

int main() {
  std::vector<int> in(kN);
  for (int i = 0; i < kN; ++i) in[i] = i * 613 % 2003 - 900;
  Cells start{};
  start.umin = start.all = ~0u, start.cas = 1;
  Cells *global = to_device(std::vector<Cells>{start}), *per_block = device_array<Cells>(kBlocks);
  unsigned* done = to_device(std::vector<unsigned>{0});
  int* total = device_array<int>(1);
  hammer<<<kBlocks, kThreads>>>(to_device(in), start, global, device_array<int>(kBlocks), per_block, done, total);
  const int sum = verify(to_host(global, 1)[0], in.data(), kN);
  const auto blocks = to_host(per_block, kBlocks);
  for (int b = 0; b < kBlocks; ++b) verify(blocks[b], &in[b * kThreads], kThreads);
  CHECK(to_host(total, 1)[0] == sum && to_host(done, 1)[0] == 0);
  return finish();
}
