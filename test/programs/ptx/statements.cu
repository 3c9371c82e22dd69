// What surrounds the instructions: constraints, scopes, guards, branches, the carry flag and special registers.
// oclgrind:
#include <cstdint>

#include "check.h"

using Wide = unsigned __int128;

struct Result {
  unsigned steps, shadowed, guarded, pasted, lanes, kept, declaredEarlier;
  unsigned lane, laneMasks[5], thread[3], size[3], block[3], blocks[3];
  unsigned sum[4], product[4];
  uint64_t swapped;
  double scaled;
  float approximations[8];
  unsigned short halved;
  bool hardwareIsSane;
};

// Inlined twice, so its labels must be private to its braces.
__device__ __forceinline__ unsigned collatzSteps(unsigned n) {
  unsigned steps = 0;
  asm("{\n"
      "  .reg .pred done, odd;\n"
      "  .reg .u32 t<2>;\n"
      "again:\n"
      "  setp.le.u32 done, %1, 1;  // a comment; with a semicolon\n"
      "  @done bra.uni finished;\n"
      "  and.b32 t0, %1, 1; setp.ne.u32 odd, t0, 0;\n"
      "  { @odd mad.lo.u32 %1, %1, 3, 1; @!odd shr.u32 %1, %1, 1; /* leaves the scope */ add.u32 %0, %0, 1; bra again; "
      "}\n"
      "finished:\n"
      "}"
      : "+r"(steps), "+r"(n));
  return steps;
}

#define CARRY_FUNCTION(name, instruction)                                  \
  __device__ __forceinline__ unsigned name(unsigned a, unsigned b) {       \
    unsigned sum;                                                          \
    asm volatile(instruction " %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b)); \
    return sum;                                                            \
  }
CARRY_FUNCTION(addFirst, "add.cc.u32")
CARRY_FUNCTION(addNext, "addc.cc.u32")

// The flag passes from one call of `add` to the next.
struct Chain {
  int position = 0;
  __device__ __forceinline__ unsigned add(unsigned a, unsigned b) {
    return position++ > 0 ? addNext(a, b) : addFirst(a, b);
  }
};

__device__ void multiply64(unsigned* r, const unsigned* a, const unsigned* b) {
  unsigned r0, r1, r2, r3;
  const unsigned a0 = a[0], a1 = a[1], b0 = b[0], b1 = b[1];
  asm volatile("mul.lo.u32 %0, %2, %3; mul.hi.u32 %1, %2, %3;" : "=&r"(r0), "=&r"(r1) : "r"(a0), "r"(b0));
  asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(r1) : "r"(a1), "r"(b0));
  asm volatile("madc.hi.u32 %0, %1, %2, 0;" : "=r"(r2) : "r"(a1), "r"(b0));
  asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(r1) : "r"(a0), "r"(b1));
  asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(r2) : "r"(a0), "r"(b1));
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(r3));
  asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(r2) : "r"(a1), "r"(b1));
  asm volatile("madc.hi.u32 %0, %1, %2, %0;" : "+r"(r3) : "r"(a1), "r"(b1));
  r[0] = r0, r[1] = r1, r[2] = r2, r[3] = r3;
}

// No kernel reaches it, so it is no error.
__device__ inline void neverCalled() { asm volatile("frobnicate.u32 nothing;"); }

#define READ_REGISTER(name, to) asm volatile("mov.u32 %0, %%" name ";" : "=r"(to))
#define READ_THREE(name, to)         \
  READ_REGISTER(name ".x", (to)[0]); \
  READ_REGISTER(name ".y", (to)[1]); \
  READ_REGISTER(name ".z", (to)[2])
#define APPROXIMATE(instruction, to) asm(instruction " %0, %1;" : "=f"(to) : "f"(x))

__device__ void readSpecialRegisters(Result& r) {
  READ_REGISTER("laneid", r.lane);
  READ_REGISTER("lanemask_eq", r.laneMasks[0]);
  READ_REGISTER("lanemask_lt", r.laneMasks[1]);
  READ_REGISTER("lanemask_le", r.laneMasks[2]);
  READ_REGISTER("lanemask_gt", r.laneMasks[3]);
  READ_REGISTER("lanemask_ge", r.laneMasks[4]);
  READ_THREE("tid", r.thread);
  READ_THREE("ntid", r.size);
  READ_THREE("ctaid", r.block);
  READ_THREE("nctaid", r.blocks);
  unsigned multiprocessor, multiprocessors, warp, warps;
  READ_REGISTER("smid", multiprocessor);
  READ_REGISTER("nsmid", multiprocessors);
  READ_REGISTER("warpid", warp);
  READ_REGISTER("nwarpid", warps);
  r.hardwareIsSane = multiprocessor < multiprocessors && warp < warps;
}

__global__ void run(const unsigned* words, Result* results, unsigned* survivors) {
  const unsigned t = ((blockIdx.y * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const unsigned* in = words + 8 * t;
  Result r;
  r.steps = collatzSteps(t) + 1000 * collatzSteps(t + 7);
  asm("{ .reg .u32 v; mov.u32 v, %1; { .reg .u32 v; mov.u32 v, 5; mov.u32 %0, v; } mad.lo.u32 %0, v, 10, %0; }"
      : "=&r"(r.shadowed)
      : "r"(t));
  r.guarded = t;
  asm("{ .reg .pred %%p; setp.gt.u32 %%p, %0, 40; @%%p mov.u32 %0, 010 + 0b11 * (1 << 4) + WARP_SZ; }"
      : "+r"(r.guarded));
  static constexpr char kPart[] = ".lo";
  asm("mad%4.u%1 %0, %2, %3, 1;" : "=r"(r.pasted) : "n"(32), "r"(t), "n"(-3), "C"(kPart));
  asm("{ .reg .v2.u32 v; ld.v2.u32 v, [%1]; sub.u32 %0, v.y, v.x; }" : "=r"(r.lanes) : "l"(in));
  r.kept = t;
  asm volatile("" : "+r"(r.kept) : : "memory");
  asm volatile("{ .reg .u32 earlier;");
  asm volatile("add.u32 earlier, %0, 9;" : : "r"(t));
  asm volatile("mov.u32 %0, earlier; }" : "=r"(r.declaredEarlier));
  asm("{ .reg .b32 low, high; mov.b64 {low, high}, %1; mov.b64 %0, {high, low}; }"
      : "=l"(r.swapped)
      : "l"(uint64_t{in[1]} << 32 | in[0]));
  asm("mul.f64 %0, %1, 0d4004000000000000;" : "=d"(r.scaled) : "d"(static_cast<double>(t)));
  asm("shr.u16 %0, %1, 1;" : "=h"(r.halved) : "h"(static_cast<unsigned short>(in[0])));

  Chain chain;
#pragma unroll
  for (int i = 0; i < 4; ++i) r.sum[i] = chain.add(in[i], in[4 + i]);
  multiply64(r.product, in, in + 4);

  const float x = 0.25f + t / 64.0f;
  APPROXIMATE("sin.approx.f32", r.approximations[0]);
  APPROXIMATE("cos.approx.ftz.f32", r.approximations[1]);
  APPROXIMATE("lg2.approx.f32", r.approximations[2]);
  APPROXIMATE("ex2.approx.ftz.f32", r.approximations[3]);
  APPROXIMATE("tanh.approx.f32", r.approximations[4]);
  APPROXIMATE("rsqrt.approx.f32", r.approximations[5]);
  APPROXIMATE("sqrt.approx.f32", r.approximations[6]);
  APPROXIMATE("rcp.approx.ftz.f32", r.approximations[7]);
  readSpecialRegisters(r);
  results[t] = r;

  asm volatile("{ .reg .pred p; setp.ge.u32 p, %0, 50; @p exit; }" : : "r"(t) : "memory");
  survivors[t] = 1;
}

unsigned collatzOnHost(unsigned n) { return n <= 1 ? 0 : 1 + collatzOnHost(n % 2 == 1 ? 3 * n + 1 : n / 2); }

Wide join(const unsigned* words, int count) { return count == 0 ? 0 : join(words + 1, count - 1) << 32 | words[0]; }

int main() {
  constexpr unsigned kPerBlock = 5 * 4 * 3, kThreads = 2 * kPerBlock;
  std::vector<unsigned> words(8 * kThreads);
  unsigned seed = 1;
  for (unsigned& word : words) word = (seed = seed * 1664525 + 1013904223) % 3 == 0 ? ~0U : seed;
  Result* deviceResults = device_array<Result>(kThreads);
  unsigned* deviceSurvivors = to_device(std::vector<unsigned>(kThreads));
  run<<<dim3(1, 2), dim3(5, 4, 3)>>>(to_device(words), deviceResults, deviceSurvivors);
  const auto results = to_host(deviceResults, kThreads);
  const auto survivors = to_host(deviceSurvivors, kThreads);
  for (unsigned t = 0; t < kThreads; ++t) {
    const Result& r = results[t];
    const unsigned *in = &words[8 * t], own = 1U << t % kPerBlock % 32;
    CHECK(r.steps == collatzOnHost(t) + 1000 * collatzOnHost(t + 7));
    CHECK(r.shadowed == 10 * t + 5);
    CHECK(r.guarded == (t > 40 ? 8 + 3 * 16 + 32 : t));
    CHECK(r.pasted == 1 - 3 * t);
    CHECK(r.lanes == in[1] - in[0]);
    CHECK(r.kept == t && r.declaredEarlier == t + 9);
    CHECK(r.swapped == (uint64_t{in[0]} << 32 | in[1]) && r.scaled == 2.5 * t && r.halved == (in[0] & 0xFFFF) / 2);
    CHECK(join(r.sum, 4) == join(in, 4) + join(in + 4, 4));
    CHECK(join(r.product, 4) == join(in, 2) * join(in + 4, 2));
    const double x = 0.25 + t / 64.0;
    const double exact[] = {std::sin(x),  std::cos(x),      std::log2(x), std::exp2(x),
                            std::tanh(x), 1 / std::sqrt(x), std::sqrt(x), 1 / x};
    for (int i = 0; i < 8; ++i) CHECK_NEAR(r.approximations[i], exact[i], i == 4 ? 1e-3 : 2e-6);
    CHECK(1U << r.lane == own && r.laneMasks[0] == own && r.laneMasks[1] == own - 1 && r.laneMasks[2] == 2 * own - 1);
    CHECK(r.laneMasks[3] == ~(2 * own - 1) && r.laneMasks[4] == ~(own - 1));
    CHECK(r.thread[0] == t % 5 && r.thread[1] == t / 5 % 4 && r.thread[2] == t / 20 % 3);
    CHECK(r.size[0] == 5 && r.size[1] == 4 && r.size[2] == 3);
    CHECK(r.block[0] == 0 && r.block[1] == t / kPerBlock && r.block[2] == 0);
    CHECK(r.blocks[0] == 1 && r.blocks[1] == 2 && r.blocks[2] == 1);
    CHECK(r.hardwareIsSane);
    CHECK(survivors[t] == (t < 50 ? 1 : 0));
  }
  return finish();
}
