// With locks in place of 64-bit atomics, every operation is atomic in global and in shared memory, and no load sees
// half of a store. The lanes of each warp compete for one lock.
// environment: COCL_PROFILE=portable+soft-atomics64+soft-double
#include <algorithm>
#include <numeric>

#include "check.h"

using u64 = unsigned long long;
constexpr int kBlocks = 16, kThreads = 64, kRounds = 50, kSteps = kThreads * kRounds;
// Adding this carries from one half into the other, and a whole value is a multiple of it.
constexpr u64 kStep = 0x1C0000001;

struct Cells {
  u64 tickets, mirrored, swapped, most, parity;
  long long least;
  double sum;
};

__host__ __device__ u64 mirror(unsigned half) { return u64{half} << 32 | half; }

// Returns how many torn values it saw.
__device__ int compete(Cells* cells, u64* tickets) {
  int torn = 0;
  for (int round = 0; round < kRounds; ++round) {
    const u64 ticket = atomicAdd(&cells->tickets, kStep);
    tickets[round] = ticket;
    volatile u64* mirrored = &cells->mirrored;
    if (round % 2) *mirrored = mirror(ticket);
    const u64 seen = round % 4 == 0 ? atomicExch(&cells->mirrored, mirror(ticket)) : *mirrored;
    torn += seen != mirror(seen);
    torn += __nv_atomic_load_n(&cells->tickets, __NV_ATOMIC_RELAXED) % kStep != 0;
    for (u64 old = 0, expected = 1; old != expected;)
      expected = old, old = atomicCAS(&cells->swapped, expected, expected + kStep);
    atomicMax(&cells->most, ticket), atomicXor(&cells->parity, ticket), atomicMin(&cells->least, -(long long)ticket);
    atomicAdd(&cells->sum, 4294967297.5);
  }
  return torn;
}

__global__ void inGlobal(Cells* cells, u64* tickets, int* torn) {
  atomicAdd(torn, compete(cells, tickets + (blockIdx.x * kThreads + threadIdx.x) * kRounds));
}

__global__ void inShared(Cells* results, u64* tickets, int* torn) {
  __shared__ Cells cells;
  if (threadIdx.x == 0) cells = {};
  __syncthreads();
  atomicAdd(torn, compete(&cells, tickets + (blockIdx.x * kThreads + threadIdx.x) * kRounds));
  __syncthreads();
  if (threadIdx.x == 0) results[blockIdx.x] = cells;
}

__global__ void readClock(int* backwards) {
  const long long first = clock64();
  if (clock64() <= first) atomicAdd(backwards, 1);
}

void verify(const Cells& cells, u64* tickets, int count) {
  std::sort(tickets, tickets + count);
  u64 parity = 0;
  for (int i = 0; i < count; ++i) CHECK(tickets[i] == i * kStep), parity ^= tickets[i];
  CHECK(cells.tickets == count * kStep && cells.swapped == cells.tickets && cells.parity == parity);
  CHECK(cells.most == (count - 1) * kStep && cells.least == -(long long)cells.most);
  CHECK(cells.sum == count * 4294967297.5);
}

int main() {
  Cells* cells = to_device(std::vector<Cells>(kBlocks));
  u64* tickets = device_array<u64>(kBlocks * kSteps);
  int* faults = to_device(std::vector<int>{0});
  inGlobal<<<kBlocks, kThreads>>>(cells, tickets, faults);
  verify(to_host(cells, 1)[0], to_host(tickets, kBlocks * kSteps).data(), kBlocks * kSteps);
  inShared<<<kBlocks, kThreads>>>(cells, tickets, faults);
  auto drawn = to_host(tickets, kBlocks * kSteps);
  for (int block = 0; block < kBlocks; ++block) verify(to_host(cells + block, 1)[0], &drawn[block * kSteps], kSteps);
  readClock<<<kBlocks, kThreads>>>(faults);
  CHECK(to_host(faults, 1)[0] == 0);
  return finish();
}
