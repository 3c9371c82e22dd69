// Runs a generated kernel on the device and in the model, and compares what each thread ends with.
#pragma once

#include "check.h"
#include "warp_model.h"

constexpr unsigned kBlocks = 3, kMostThreads = 128, kFull = ~0U;

struct Shared {
  unsigned cells[kMostThreads];
  unsigned warpCells[kMostThreads];
  unsigned sum;
};

using Kernel = void (*)(unsigned* out, unsigned parameter);

__host__ __device__ inline unsigned mix(unsigned a, unsigned b) {
  const unsigned product = (a ^ b << 7 ^ b >> 9) * 0x9E3779B1U + b;
  return product ^ product >> 15;
}

__host__ __device__ inline bool has(unsigned mask, unsigned lane) { return (mask >> lane & 1) != 0; }

__device__ inline void exitThread() { asm volatile("exit;"); }

inline void compare(const char* name, Kernel onDevice, Kernel inModel, dim3 size, unsigned parameter) {
  std::vector<unsigned> want(kBlocks * kMostThreads);
  unsigned* out = to_device(want);
  onDevice<<<kBlocks, size>>>(out, parameter);
  const std::vector<unsigned> got = to_host(out, want.size());
  for (unsigned block = 0; block < kBlocks; ++block) {
    model::blockIdx = {block, 0, 0};
    model::Block::run(size, [&] { inModel(want.data(), parameter); });
  }
  const size_t first = std::mismatch(got.begin(), got.end(), want.begin()).first - got.begin();
  if (first < want.size())
    std::printf("%s: thread %zu of block %zu differs\n", name, first % kMostThreads, first / kMostThreads);
  CHECK(got == want);
}
