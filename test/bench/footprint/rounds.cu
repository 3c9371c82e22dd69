// Allocates, launches and frees a million times, and prints the memory in use along the way.
#include <cuda_runtime.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>

#include "require.h"

namespace {

constexpr size_t kRounds = 1000000;
constexpr size_t kRoundsPerLine = kRounds / 5;

__global__ void addThrough(volatile size_t* block, size_t value, size_t* sum) {
  *block = value;
  *sum += *block;
}

size_t hostBytes() {
  size_t mappedPages = 0;
  size_t residentPages = 0;
  std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
  return residentPages * sysconf(_SC_PAGESIZE);
}

size_t deviceBytes() {
  size_t available = 0;
  size_t total = 0;
  require(cudaMemGetInfo(&available, &total));
  return total - available;
}

}  // namespace

int main() {
  size_t* sum = nullptr;
  require(cudaMalloc(&sum, sizeof *sum));
  require(cudaMemset(sum, 0, sizeof *sum));
  std::printf("%10s%12s%12s\n", "Rounds", "host KiB", "device KiB");
  for (size_t round = 1; round <= kRounds; ++round) {
    size_t* block = nullptr;
    require(cudaMalloc(&block, size_t{256} << round % 13));
    addThrough<<<1, 1>>>(block, round, sum);
    require(cudaFree(block));
    if (round % kRoundsPerLine == 0) std::printf("%10zu%12zu%12zu\n", round, hostBytes() / 1024, deviceBytes() / 1024);
  }
  size_t result = 0;
  require(cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost));
  if (result == kRounds * (kRounds + 1) / 2) return 0;
  std::fprintf(stderr, "The kernels gave a wrong sum\n");
  return 1;
}
