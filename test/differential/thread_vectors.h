// Runs a generated function for each thread, on the device and on the host; see thread_vectors.py.
#pragma once

#include <cstdint>

#include "check.h"

#define BOTH __host__ __device__ __forceinline__

using u32 = uint32_t;
using u64 = uint64_t;

constexpr u32 kInputs = 1024, kMostThreads = 256, kSlots = 4, kOutputs = 3 * kSlots * kMostThreads;

// A thread's own words: its neighbours' are next to each, a row away, or anywhere.
BOTH u32& beside(u32* out, u32 id, u32 slot) { return out[slot % kSlots * kMostThreads + id]; }
BOTH u32& inRow(u32* out, u32 id, u32 slot) { return out[(kMostThreads + id) * kSlots + slot % kSlots]; }
BOTH u32& anywhere(u32* out, u32 id, u32 slot) {
  return out[(2 * kSlots + slot % kSlots) * kMostThreads + id * 37 % kMostThreads];
}

using Function = void (*)(u32 id, u32 n, const u32* in, u32* out);

// With a barrier, the loops over threads are those of a looped form.
template <Function function, bool kHasBarrier>
__global__ void runThreads(u32 n, const u32* in, u32* out) {
  function((blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, n, in, out);
  if (kHasBarrier) __syncthreads();
}

template <Function function, bool kHasBarrier>
void compare(const char* name, dim3 block) {
  std::vector<u32> in(kInputs);
  for (u32 i = 0; i < kInputs; ++i) in[i] = (i + 1) * 0x9E3779B1U >> i % 29;
  const u32* onDevice = to_device(in);
  const u32 threads = block.x * block.y, blocks = kMostThreads / threads;
  for (const u32 n : {0, 3, 21, 200}) {
    std::vector<u32> want(kOutputs, 7);
    u32* out = to_device(want);
    runThreads<function, kHasBarrier><<<blocks, block>>>(n, onDevice, out);
    for (u32 id = 0; id < blocks * threads; ++id) function(id, n, in.data(), want.data());
    record_check(to_host(out, kOutputs) == want, name, __FILE__, __LINE__);
  }
}
