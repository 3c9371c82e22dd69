// Allocates and fills device memory in several patterns. While it holds each, it prints the name and the bytes asked
// for, and waits for a line of input.
#include <cuda_runtime.h>

#include <cstdio>
#include <random>
#include <vector>

#include "require.h"

namespace {

constexpr size_t kKiB = 1024;
constexpr size_t kMiB = kKiB * kKiB;
constexpr size_t kBytesEach = 1024 * kMiB;

struct Pattern {
  const char* name;
  size_t least;
  size_t most;
};

constexpr Pattern kPatterns[] = {
    {"16 KiB", 16 * kKiB, 16 * kKiB},   {"1 MiB", kMiB, kMiB},
    {"3 MiB", 3 * kMiB, 3 * kMiB},      {"21 MiB", 21 * kMiB, 21 * kMiB},
    {"35 MiB", 35 * kMiB, 35 * kMiB},   {"1 GiB", kBytesEach, kBytesEach},
    {"4 KiB to 1 MiB", 4 * kKiB, kMiB}, {"1 to 64 MiB", kMiB, 64 * kMiB},
};

__global__ void fill(char* bytes, size_t count) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += size_t{gridDim.x} * blockDim.x) bytes[i] = 1;
}

void hold(const Pattern& pattern, size_t total) {
  std::minstd_rand random(pattern.most);
  std::vector<char*> blocks;
  size_t asked = 0;
  while (asked < total) {
    const size_t bytes = pattern.least + random() % (pattern.most - pattern.least + 1);
    require(cudaMalloc(&blocks.emplace_back(), bytes));
    fill<<<64, 256>>>(blocks.back(), bytes);
    asked += bytes;
  }
  require(cudaGetLastError());
  require(cudaDeviceSynchronize());
  std::printf("%s\t%zu\n", pattern.name, asked);
  std::fflush(stdout);
  std::getchar();
  for (char* block : blocks) require(cudaFree(block));
}

}  // namespace

int main() {
  hold({"start", 1, 1}, 1);
  for (const Pattern& pattern : kPatterns) hold(pattern, kBytesEach);
}
