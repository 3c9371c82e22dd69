// Runs a generated kernel on the device and in the model, and compares what each thread ends with.
#pragma once

#include "check.h"
#include "warp_model.h"

constexpr unsigned kBlocks = 3, kMostThreads = 128, kWords = 8, kFull = ~0U;

// A kernel's results are followed by cells and words of global memory for each block.
constexpr unsigned kResults = kBlocks * kMostThreads, kScratch = kMostThreads + kWords;

struct Shared {
  unsigned cells[kMostThreads];
  unsigned warpCells[kMostThreads];
  unsigned sum;
  unsigned lockstepCells[kMostThreads];
  unsigned words[kWords];
};

using Kernel = void (*)(unsigned* out, unsigned parameter);

__host__ __device__ inline unsigned mix(unsigned a, unsigned b) {
  const unsigned product = (a ^ b << 7 ^ b >> 9) * 0x9E3779B1U + b;
  return product ^ product >> 15;
}

// The optimiser cannot move this division out of a branch, since it cannot see that the divisor is never zero.
__host__ __device__ inline unsigned opaque(unsigned value) { return value + ~0U / (value % 7 * (value % 5) + 1); }

__host__ __device__ inline bool has(unsigned mask, unsigned lane) { return (mask >> lane & 1) != 0; }

__host__ __device__ inline unsigned lanesOfWarp(unsigned warp, unsigned threads) {
  return threads - warp * 32 >= 32 ? kFull : (1U << threads % 32) - 1;
}

// The lanes that are still in a loop of `lane % 4` rounds.
__host__ __device__ inline unsigned lanesInRound(unsigned round) { return (0xEU << round & 0xEU) * 0x11111111U; }

// The model has the same functions, and does in them what NVIDIA's hardware does unasked.
namespace device {

__device__ inline void exitThread() { asm volatile("exit;"); }
__device__ inline void inLockstep(unsigned /*mask*/) {}
__device__ inline void keepSpinning() {}

// As under nvcc, the optimiser may otherwise keep a plain value in a register.
__device__ inline void compilerFence() { asm volatile("" : : : "memory"); }

__device__ inline unsigned* dynamicCells() {
  extern __shared__ unsigned cells[];
  return cells;
}

__device__ inline unsigned loadAcquire(const unsigned* word) {
  unsigned value = 0;
  asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
  return value;
}

__device__ __noinline__ inline unsigned loadInCall(const volatile unsigned* word) { return *word; }

}  // namespace device

inline void compare(const char* name, Kernel onDevice, Kernel inModel, dim3 size, unsigned parameter) {
  std::vector<unsigned> want(kResults + kBlocks * kScratch);
  unsigned* out = to_device(want);
  onDevice<<<kBlocks, size, kMostThreads * sizeof(unsigned)>>>(out, parameter);
  const std::vector<unsigned> got = to_host(out, kResults);
  for (unsigned block = 0; block < kBlocks; ++block) {
    model::blockIdx = {block, 0, 0};
    model::Block::run(size, [&] { inModel(want.data(), parameter); });
  }
  want.resize(kResults);
  const size_t first = std::mismatch(got.begin(), got.end(), want.begin()).first - got.begin();
  if (first < want.size())
    std::printf("%s: thread %zu of block %zu differs\n", name, first % kMostThreads, first / kMostThreads);
  CHECK(got == want);
}
