// Loads, stores, atomics and asynchronous copies, through generic, global and shared addresses.
#include <cstdint>

#include "check.h"

constexpr unsigned kThreads = 64;

struct alignas(16) Result {
  unsigned reversed[4], copied[4], partlyCopied[4];
  uint64_t pair[2];
  int signedByte;
  unsigned byte, fromShared, throughGeneric, acquired, spaces;
};

struct Totals {
  unsigned sum, wrapped, lowest, bits, winners, owner, sharedSum, halves;
  int highest;
  float real;
  unsigned long long wide;
};

__device__ unsigned sharedAddress(const void* pointer) {
  unsigned address;
  asm("{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }" : "=r"(address) : "l"(pointer));
  return address;
}

__global__ void transfers(const unsigned* in, Result* results) {
  __shared__ unsigned cells[kThreads];
  __shared__ __align__(16) unsigned staged[2][kThreads][4];
  const unsigned t = threadIdx.x, *own = in + 4 * t;
  Result& r = results[t];
  asm volatile("prefetch.global.L2 [%0]; prefetch.L1 [%0];" : : "l"(own));
  asm volatile(
      "{ .reg .u32 v<4>; ld.global.nc.L1::no_allocate.v4.u32 {v0, v1, v2, v3}, [%1];"
      "st.global.cs.v4.u32 [%0], {v3, v2, v1, v0}; }"
      :
      : "l"(r.reversed), "l"(own)
      : "memory");
  asm volatile(
      "{ .reg .u64 a, b, g; cvta.to.global.u64 g, %1; ld.relaxed.gpu.global.v2.u64 {a, b}, [g];"
      "st.release.gpu.v2.u64 [%0], {b, a}; }"
      :
      : "l"(r.pair), "l"(own)
      : "memory");
  asm("ld.ca.s8 %0, [%1+-1];" : "=r"(r.signedByte) : "l"(own + 1));
  asm("{ .reg .u8 datum; ld.cg.u8 datum, [%1 + %2]; cvt.u32.u8 %0, datum; }" : "=r"(r.byte) : "l"(own), "n"(5));
  asm volatile("ld.acquire.sys.b32 %0, [%1+8]; fence.acq_rel.gpu; membar.cta;"
               : "=r"(r.acquired)
               : "l"(own)
               : "memory");

  asm volatile("st.shared.u32 [%0], %1;" : : "r"(sharedAddress(cells) + 4 * t), "r"(own[0]) : "memory");
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.commit_group;"
               :
               : "r"(sharedAddress(staged[0][t])), "l"(own)
               : "memory");
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3; cp.async.commit_group; cp.async.wait_group 0;"
               :
               : "l"(__cvta_generic_to_shared(staged[1][t])), "l"(own), "n"(16), "r"(t % 5 * 4)
               : "memory");
  asm volatile("bar.sync 0;" : : : "memory");
  const unsigned other = kThreads - 1 - t;
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(r.fromShared) : "r"(sharedAddress(&cells[other])) : "memory");
  asm volatile("{ .reg .u64 g; cvt.u64.u32 g, %1; cvta.shared.u64 g, g; ld.volatile.u32 %0, [g]; }"
               : "=r"(r.throughGeneric)
               : "r"(sharedAddress(&cells[t ^ 1]))
               : "memory");
  for (int i = 0; i < 4; ++i) r.copied[i] = staged[0][other][i], r.partlyCopied[i] = staged[1][t][i];
  asm("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 1, 0, p; isspacep.global p, %1; @p add.u32 %0, %0, 2; }"
      : "=&r"(r.spaces)
      : "l"(t % 2 == 0 ? cells : own));
}

__global__ void atomics(Totals* totals) {
  __shared__ unsigned sum;
  const unsigned t = threadIdx.x;
  if (t == 0) sum = 0;
  __syncthreads();
  unsigned old;
  asm volatile("red.global.add.u32 [%0], %1;" : : "l"(&totals->sum), "r"(t) : "memory");
  asm volatile("atom.inc.u32 %0, [%1], 9;" : "=r"(old) : "l"(&totals->wrapped) : "memory");
  asm volatile("atom.min.relaxed.sys.u32 %0, [%1], %2;" : "=r"(old) : "l"(&totals->lowest), "r"(t - 5) : "memory");
  asm volatile("red.max.s32 [%0], %1;" : : "l"(&totals->highest), "r"(t - 5) : "memory");
  asm volatile("red.release.gpu.or.b32 [%0], %1;" : : "l"(&totals->bits), "r"(1 << t % 20) : "memory");
  asm volatile("red.add.f32 [%0], 0.5;" : : "l"(&totals->real) : "memory");
  asm volatile("red.add.u64 [%0], 0x80000001;" : : "l"(&totals->wide) : "memory");
  asm volatile("red.add.noftz.f16x2 [%0], %1;" : : "l"(&totals->halves), "r"(0x40003C00) : "memory");
  asm volatile("atom.cas.acq_rel.gpu.b32 %0, [%1], 0, %2;" : "=r"(old) : "l"(&totals->owner), "r"(t + 1) : "memory");
  if (old == 0) atomicAdd(&totals->winners, 1);
  asm volatile("atom.shared.add.u32 %0, [%1], 3;" : "=r"(old) : "r"(sharedAddress(&sum)) : "memory");
  __syncthreads();
  if (t == 0) asm volatile("atom.exch.b32 %0, [%1], %2;" : "=r"(old) : "l"(&totals->sharedSum), "r"(sum) : "memory");
}

void checkTransfers() {
  std::vector<unsigned> in(4 * kThreads);
  for (size_t i = 0; i < in.size(); ++i) in[i] = (i + 1) * 2654435761U;
  Result* deviceResults = device_array<Result>(kThreads);
  transfers<<<1, kThreads>>>(to_device(in), deviceResults);
  const auto results = to_host(deviceResults, kThreads);
  for (unsigned t = 0; t < kThreads; ++t) {
    const Result& r = results[t];
    const unsigned *own = &in[4 * t], *other = &in[4 * (kThreads - 1 - t)];
    for (unsigned i = 0; i < 4; ++i) {
      CHECK(r.reversed[i] == own[3 - i]);
      CHECK(r.copied[i] == other[i] && r.partlyCopied[i] == (i < t % 5 ? own[i] : 0));
    }
    CHECK(r.pair[0] == (uint64_t{own[3]} << 32 | own[2]) && r.pair[1] == (uint64_t{own[1]} << 32 | own[0]));
    CHECK(r.signedByte == static_cast<int>(own[0]) >> 24 && r.byte == (own[1] >> 8 & 0xFF) && r.acquired == own[2]);
    CHECK(r.fromShared == other[0] && r.throughGeneric == in[4 * (t ^ 1)]);
    CHECK(r.spaces == 1 + t % 2);
  }
}

void checkAtomics() {
  Totals start{};
  start.lowest = 77;
  Totals* deviceTotals = to_device(std::vector<Totals>{start});
  atomics<<<1, kThreads>>>(deviceTotals);
  const Totals totals = to_host(deviceTotals, 1)[0];
  CHECK(totals.sum == kThreads * (kThreads - 1) / 2 && totals.wrapped == kThreads % 10);
  CHECK(totals.lowest == 0 && totals.highest == kThreads - 6 && totals.bits == 0xFFFFF);
  CHECK(totals.real == 0.5 * kThreads && totals.wide == 0x80000001ULL * kThreads);
  CHECK(totals.halves == 0x58005400);  // 128 and 64
  CHECK(totals.winners == 1 && totals.owner >= 1 && totals.owner <= kThreads && totals.sharedSum == 3 * kThreads);
}

int main() {
  checkTransfers();
  checkAtomics();
  return finish();
}
