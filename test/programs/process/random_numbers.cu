// Building a kernel leaves the numbers of `rand` as they are.
// environment: COCL_CACHE_MIB=0
#include <chrono>
#include <cstdlib>

#include "check.h"

__global__ void divide(unsigned* word, unsigned divisor) { *word = threadIdx.x % divisor + 7; }

int main() {
  const unsigned seed = std::chrono::steady_clock::now().time_since_epoch().count();
  std::srand(seed);
  const std::vector<int> want{std::rand(), std::rand(), std::rand()};
  std::srand(seed);
  CHECK(std::rand() == want[0]);
  unsigned* word = device_array<unsigned>(1);
  CHECK(std::rand() == want[1]);
  // With a divisor of its own, the build is new to the driver's cache too.
  divide<<<1, 1>>>(word, seed | 1);
  CHECK(to_host(word, 1)[0] == 7);
  CHECK(std::rand() == want[2]);
  return finish();
}
