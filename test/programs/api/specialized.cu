// A build for some launches is never used for one that breaks its assumptions.
// environment: COCL_SPECIALIZE=always
#include "check.h"

constexpr int kCount = 1024;

// With `restrict`, the second read of `from` would be left out.
__global__ void addTwice(int* to, const int* from, int offset, short step) {
  const int i = threadIdx.x + blockDim.x * (gridDim.x - 1 - blockIdx.x);
  to[i] += from[i + offset] * step;
  to[i] += from[i + offset];
}

int main() {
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
  // There is no room for more builds.
  addTwice<<<4, 256>>>(first, second, 0, 1);
  expect(want + 10);
  addTwice<<<8, 128>>>(first, second, 0, 1);
  expect(want + 10);
  return finish();
}
