// Warp instructions, barriers over part of a block, and mbarrier.
#include <algorithm>
#include <cstdint>

#include "check.h"

constexpr unsigned kThreads = 96, kRounds = 3;

struct Result {
  int scanned, below, picked, least;
  unsigned ballot, votes, peers, allSame, active, count;
};

__host__ __device__ int valueOf(unsigned t) { return static_cast<int>(t * 37 % 23) - 11; }

__global__ void warps(Result* results) {
  const unsigned t = threadIdx.x;
  const int value = valueOf(t);
  Result r;
  r.scanned = value;
  for (int step = 1; step < 8; step *= 2) {  // in segments of 8 lanes
    asm volatile("{ .reg .s32 r0; .reg .pred p; shfl.sync.up.b32 r0|p, %0, %1, 0x1800, -1; @p add.s32 %0, r0, %0; }"
                 : "+r"(r.scanned)
                 : "r"(step));
  }
  asm volatile("shfl.sync.down.b32 %0, %1, 5, 0x101F, -1;" : "=r"(r.below) : "r"(value));
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, 0x1C1F, -1;" : "=r"(r.picked) : "r"(value), "r"(t * 3));
  asm volatile("redux.sync.min.s32 %0, %1, -1;" : "=r"(r.least) : "r"(value));
  asm volatile(
      "{ .reg .pred p, q; setp.lt.u32 p, %2, 40; vote.sync.ballot.b32 %0, !p, -1;"
      "vote.sync.all.pred q, p, -1; selp.u32 %1, 1, 0, q;"
      "vote.sync.any.pred q, p, -1; @q or.b32 %1, %1, 2;"
      "vote.sync.uni.pred q, p, -1; @q or.b32 %1, %1, 4; }"
      : "=&r"(r.ballot), "=&r"(r.votes)
      : "r"(t));
  asm volatile("match.any.sync.b64 %0, %1, -1;" : "=r"(r.peers) : "l"(uint64_t{t % 2} << 40 | t % 3));
  asm volatile("{ .reg .pred p; match.all.sync.b32 %0|p, %1, -1; @p xor.b32 %0, %0, 1; }"
               : "=r"(r.allSame)
               : "r"(t / 40));
  asm volatile("bar.warp.sync -1; activemask.b32 %0;" : "=r"(r.active));
  asm volatile("{ .reg .pred p; setp.gt.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }" : "=r"(r.count) : "r"(value));
  results[t] = r;
}

// Warp 0 produces and warp 1 consumes, through two barriers that warp 2 never reaches.
__global__ void namedBarriers(unsigned* sums) {
  __shared__ unsigned slots[32];
  const unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  unsigned sum = 0;
  for (unsigned round = 1; round <= kRounds && warp < 2; ++round) {
    if (warp == 0) {
      slots[lane] = round * lane;
      asm volatile("bar.arrive 1, 64; barrier.sync 2, 64;" : : : "memory");
    } else {
      asm volatile("bar.sync %0, %1;" : : "r"(1), "r"(64) : "memory");
      sum += slots[31 - lane];
      asm volatile("bar.arrive 2, 64;" : : : "memory");
    }
  }
  sums[threadIdx.x] = sum;
}

__global__ void memoryBarrier(unsigned* sums) {
  __shared__ uint64_t barrier;
  __shared__ unsigned slots[kRounds][kThreads];
  const unsigned t = threadIdx.x, address = __cvta_generic_to_shared(&barrier);
  if (t == 0) asm volatile("mbarrier.init.shared.b64 [%0], %1;" : : "r"(address), "n"(kThreads) : "memory");
  __syncthreads();
  unsigned sum = 0;
  for (unsigned round = 0; round < kRounds; ++round) {
    slots[round][t] = (round + 1) * t;
    asm volatile(
        "{ .reg .b64 state; .reg .pred done; mbarrier.arrive.shared.b64 state, [%0];"
        "wait: nanosleep.u32 20; mbarrier.test_wait.shared.b64 done, [%0], state; @!done bra wait; }"
        :
        : "r"(address)
        : "memory");
    sum += slots[round][kThreads - 1 - t];
  }
  sums[t] = sum;
}

void checkWarps() {
  Result* deviceResults = device_array<Result>(kThreads);
  warps<<<1, kThreads>>>(deviceResults);
  const auto results = to_host(deviceResults, kThreads);
  unsigned positives = 0;
  for (unsigned t = 0; t < kThreads; ++t) positives += valueOf(t) > 0;
  for (unsigned t = 0; t < kThreads; ++t) {
    const Result& r = results[t];
    const unsigned warp = t / 32, ballots[] = {0, ~0xFFU, ~0U}, votes[] = {7, 2, 4};
    int scanned = 0, least = 0;
    unsigned peers = 0;
    for (unsigned other = warp * 32; other < warp * 32 + 32; ++other) {
      if (other / 8 == t / 8 && other <= t) scanned += valueOf(other);
      if (other % 6 == t % 6) peers |= 1U << other % 32;
      least = std::min(least, valueOf(other));
    }
    CHECK(r.scanned == scanned && r.least == least);
    CHECK(r.below == valueOf(t % 16 < 11 ? t + 5 : t) && r.picked == valueOf(t / 4 * 4 + t * 3 % 4));
    CHECK(r.ballot == ballots[warp] && r.votes == votes[warp]);
    CHECK(r.peers == peers && r.allSame == (warp == 0 ? ~1U : 0));
    CHECK(r.active == ~0U && r.count == positives);
  }
}

int main() {
  checkWarps();
  constexpr unsigned kRoundSum = kRounds * (kRounds + 1) / 2;
  unsigned* sums = device_array<unsigned>(kThreads);
  namedBarriers<<<1, kThreads>>>(sums);
  const auto consumed = to_host(sums, kThreads);
  memoryBarrier<<<1, kThreads>>>(sums);
  const auto mirrored = to_host(sums, kThreads);
  for (unsigned t = 0; t < kThreads; ++t) {
    CHECK(consumed[t] == (t / 32 == 1 ? kRoundSum * (63 - t) : 0));
    CHECK(mirrored[t] == kRoundSum * (kThreads - 1 - t));
  }
  return finish();
}
