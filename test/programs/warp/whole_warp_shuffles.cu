// Shuffles in blocks of whole warps, which a CPU runs as permutations of vectors. The source lanes are constants or
// come from memory, and some results are used by only a few lanes.
// also with: COCL_POSTPONE_OPTIMIZING=0
#include "check.h"
constexpr int kThreads = 96, kResults = 4;

__global__ void shuffles(const int* values, const int* sources, int* out) {
  const int own = values[threadIdx.x], lane = threadIdx.x % 32;
  int sum = own;
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0U, sum, offset);
  if (lane == 0) out[threadIdx.x] = sum;
  int prefix = own;
  for (int offset = 1; offset < 32; offset *= 2) {
    const int before = __shfl_up_sync(~0U, prefix, offset);
    if (lane >= offset) prefix += before;
  }
  out[kThreads + threadIdx.x] = prefix;
  out[2 * kThreads + threadIdx.x] = __shfl_sync(~0U, own, sources[threadIdx.x]);
  const int inSegment = __shfl_sync(~0U, own, sources[threadIdx.x], 8);
  if (own % 3 == 0) out[3 * kThreads + threadIdx.x] = inSegment;
}

int main() {
  std::vector<int> values(kThreads), sources(kThreads);
  for (int t = 0; t < kThreads; ++t) {
    values[t] = t * t + 7 * t;
    sources[t] = 13 * t - 500;
  }
  int* out = to_device(std::vector<int>(kResults * kThreads, -1));
  shuffles<<<1, kThreads>>>(to_device(values), to_device(sources), out);
  const auto got = to_host(out, kResults * kThreads);
  int prefix = 0;
  for (int t = 0; t < kThreads; ++t) {
    const int lane = t % 32;
    prefix = (lane == 0 ? 0 : prefix) + values[t];
    if (lane == 31) CHECK(got[t - lane] == prefix);
    if (lane != 0) CHECK(got[t] == -1);
    CHECK(got[kThreads + t] == prefix);
    CHECK(got[2 * kThreads + t] == values[t - lane + (sources[t] & 31)]);
    CHECK(got[3 * kThreads + t] == (values[t] % 3 == 0 ? values[t / 8 * 8 + (sources[t] & 7)] : -1));
  }
  return finish();
}
