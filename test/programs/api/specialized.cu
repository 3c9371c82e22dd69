// A build for some launches is never used for one that breaks its assumptions.
// environment: COCL_SPECIALIZE=always
// also with: COCL_SPECIALIZE=1
#include "check.h"

constexpr int kCount = 1024;

// With `restrict`, the second read of `from` would be left out.
__global__ void addTwice(int* to, const int* from, int offset, short step) {
  const int i = threadIdx.x + blockDim.x * (gridDim.x - 1 - blockIdx.x);
  to[i] += from[i + offset] * step;
  to[i] += from[i + offset];
}

// The four reads merge if `from` is known to be aligned.
__global__ void sumFours(int* sums, const int* from, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int at = 0; at < count; ++at) sums[i] += from[4 * i] + from[4 * i + 1] + from[4 * i + 2] + from[4 * i + 3];
}

__global__ void addThroughDistance(int* to, const int* from, ptrdiff_t distance) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int before = to[i];
  to[i] = before + 1;
  to[i] = from[i + distance] + from[i];
}

void checkAlignmentAndBounds() {
  std::vector<int> values(4 * kCount + 1);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<int>(i);
  const int* from = to_device(values);
  for (const auto [skipped, count] : {std::pair{0, 2}, {1, 2}, {0, 3}, {0, 2}}) {
    int* sums = to_device(std::vector<int>(kCount));
    sumFours<<<8, 128>>>(sums, from + skipped, count);
    CHECK(to_host(sums, kCount).back() == count * (16 * (kCount - 1) + 6 + 4 * skipped));
  }
}

void checkDistance() {
  int* to = to_device(std::vector<int>(kCount, 1));
  const int* from = to_device(std::vector<int>(kCount, 5));
  addThroughDistance<<<8, 128>>>(to, from, to - from);
  CHECK(to_host(to, kCount) == std::vector<int>(kCount, 7));
}

int main() {
  checkAlignmentAndBounds();
  checkDistance();
  int* first = to_device(std::vector<int>(kCount, 1));
  int* second = to_device(std::vector<int>(kCount, 5));
  int want = 1;
  const auto expect = [&](int value) { CHECK(to_host(first, kCount) == std::vector<int>(kCount, want = value)); };

  addTwice<<<8, 128>>>(first, second, 0, 1);
  expect(want + 10);
  addTwice<<<8, 128>>>(first, first, 0, 1);
  expect(4 * want);
  addTwice<<<8, 128>>>(first, first + kCount, -kCount, 1);
  expect(4 * want);
  addTwice<<<8, 128>>>(first, second, 0, -3);
  expect(want - 10);
  addTwice<<<4, 256>>>(first, second, 0, 1);
  expect(want + 10);
  addTwice<<<8, 128>>>(first, second, 0, 1);
  expect(want + 10);
  return finish();
}
