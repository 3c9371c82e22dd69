// A CUDA pointer carries no address space in its type: one function, one variable or one table
// slot may refer to global, shared, local or constant memory, decided at run time.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include "check.h"
constexpr int kN = 32;
__constant__ int constants[kN];
struct Span {
  int* data;
  int size;
};

__device__ __noinline__ int sum(const int* p, int n) {
  int total = 0;
  for (int i = 0; i < n; ++i) total += p[i];
  return total;
}
__device__ __noinline__ int* advance(int* p, int n) { return p + n; }
__device__ __noinline__ void add_to(const Span& span, int i, int value) { span.data[i % span.size] += value; }

__global__ void mix(int* global, const int* choice, int* out) {
  __shared__ int tile[kN];
  __shared__ Span spans[2];
  const int t = threadIdx.x, c = choice[t];
  int local[4];
  for (int i = 0; i < 4; ++i) local[i] = c + t * i;
  tile[t] = 1000 + global[t];
  if (t == 0) spans[c & 1] = {tile, kN}, spans[~c & 1] = {global, kN};
  __syncthreads();
  out[t] = sum(global, t) + sum(tile, t) + sum(local, 4) + sum(constants, t);
  const int* table[4] = {global + t, tile + t, local + 2, constants + t};
  out[kN + t] = *table[c];
  out[2 * kN + t] = __isGlobal(table[c]) + 2 * __isShared(table[c]);
  __syncthreads();
  *advance(c & 2 ? tile : global, t) = -t;
  add_to(spans[t & 1], t, 7);
  add_to(Span{local, 4}, t, 50);
  __syncthreads();
  out[3 * kN + t] = tile[t];
  out[4 * kN + t] = local[t % 4];
}

int main() {
  std::vector<int> data(kN), choice(kN), consts(kN);
  for (int i = 0; i < kN; ++i) data[i] = i * i, choice[i] = (i + i / 4 + 1) % 4, consts[i] = -3 * i - 1;
  OK(cudaMemcpyToSymbol(constants, consts.data(), sizeof constants));
  int *global = to_device(data), *out = device_array<int>(5 * kN);
  mix<<<1, kN>>>(global, to_device(choice), out);
  const auto got = to_host(out, 5 * kN), after = to_host(global, kN);
  for (int t = 0, prefix = 0; t < kN; prefix += 2 * data[t] + 1000 + consts[t], ++t) {
    const int c = choice[t], picked[4] = {data[t], 1000 + data[t], c + 2 * t, consts[t]};
    CHECK(got[t] == prefix + 4 * c + 6 * t);
    CHECK(got[kN + t] == picked[c]);
    if (c < 3) CHECK(got[2 * kN + t] == (c == 0 ? 1 : c == 1 ? 2 : 0));
    // choice[0] is odd, so odd threads reach the tile through spans[1].
    CHECK(got[3 * kN + t] == (c & 2 ? -t : 1000 + data[t]) + (t & 1 ? 7 : 0));
    CHECK(after[t] == (c & 2 ? data[t] : -t) + (t & 1 ? 0 : 7));
    CHECK(got[4 * kN + t] == c + t * (t % 4) + 50);
  }
  return finish();
}
