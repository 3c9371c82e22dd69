// Arbitrary control flow (switch, goto, an irreducible loop, swapped loop variables), and barriers
// inside loops, with a predicate, and after some threads have returned.
// oclgrind:
// also with: COCL_PROFILE=portable COCL_SPECIALIZE=always
#include "check.h"
constexpr int kThreads = 128;

__host__ __device__ unsigned tangle(unsigned x) {
  unsigned a = x, b = 1, c = 7, steps = x % 9;
  if (x & 1) goto second;  // the loop has two entries
first:
  a = a * 3 + b;
  if (steps-- == 0) goto done;
second:
  b ^= a >> 2;
  if (steps-- != 0) goto first;
done:
  for (unsigned i = 0; i < x % 23; ++i) {
    const unsigned old = a;  // a parallel assignment of three loop variables
    a = b, b = c, c = old;
    switch ((x + i) % 11) {
      case 0: continue;
      case 1: a += 5;  // falls through
      case 2: b -= i; break;
      case 5:
      case 9: c ^= 0x55; break;
      case 7:
        if (a & 4) goto out;
        break;
      default: break;
    }
    if (b % 29 == 0) break;
  }
  c += 1000;
out:
  return a + 31 * b + 977 * c;
}
__global__ void tangled(const unsigned* in, unsigned* out) { out[threadIdx.x] = tangle(in[threadIdx.x]); }

__global__ void votes(const unsigned* in, int* out) {
  const unsigned x = in[threadIdx.x];
  int rounds = 0;
  for (unsigned v = x; __syncthreads_or(v); v >>= 1) ++rounds;
  const int odd = __syncthreads_count(x & 1);
  const int all = __syncthreads_and(x + 1), not_all = __syncthreads_and(x);
  out[threadIdx.x] = rounds * 10000 + odd * 10 + 2 * (all != 0) + (not_all != 0);
}

__global__ void rotate(const unsigned* in, unsigned* out, int n, int rounds) {
  __shared__ unsigned ring[kThreads];
  const int t = threadIdx.x;
  if (t >= n) return;  // exited threads no longer count towards a barrier
  unsigned v = in[t];
  for (int r = 0; r < rounds; ++r) {
    ring[t] = v;
    __syncthreads();
    v = ring[(t + 1) % n] + 1;
    __syncthreads();
  }
  out[t] = v;
}

int main() {
  std::vector<unsigned> in(kThreads);
  int odd = 0;
  for (int i = 0; i < kThreads; ++i) in[i] = i * i * 5 % 1021, odd += in[i] & 1;
  in[100] = (in[100] & 1) + 1024;  // the only value that needs 11 bits; in[0] is zero
  unsigned *d_in = to_device(in), *out = device_array<unsigned>(kThreads);
  tangled<<<1, kThreads>>>(d_in, out);
  auto got = to_host(out, kThreads);
  for (int i = 0; i < kThreads; ++i) CHECK(got[i] == tangle(in[i]));

  int* tallies = device_array<int>(kThreads);
  votes<<<1, kThreads>>>(d_in, tallies);
  for (int tally : to_host(tallies, kThreads)) CHECK(tally == 110000 + odd * 10 + 2);

  for (int n : {64, 45}) {
    out = device_array<unsigned>(kThreads);
    rotate<<<1, kThreads>>>(d_in, out, n, 5);
    got = to_host(out, kThreads);
    for (int i = 0; i < kThreads; ++i) CHECK(got[i] == (i < n ? in[(i + 5) % n] + 5 : 0xA5A5A5A5u));
  }
  return finish();
}
