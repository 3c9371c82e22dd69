// Accesses of PTX that cocl could get wrong when it recovers their pointers, or optimises them.
// flags: -lcuda
// also with: COCL_SHARE_HOST_MEMORY=never
#include <cstdint>

#include "ptx/loaded.h"

namespace {

using Ints = std::vector<int>;

// The kernels reach managed memory, which may be a copy that the runtime must bring up to date.
void test_global_addresses() {
  CUmodule module = load(R"(
    // Either parameter may be the pointer.
    .entry sum(.param .u64 out, .param .u64 first, .param .u64 second) {
      .reg .b64 to, a, b; .reg .b32 x;
      ld.param.u64 to, [out]; ld.param.u64 a, [first]; ld.param.u64 b, [second];
      add.u64 a, a, b;
      ld.global.u32 x, [a];
      st.global.u32 [to], x;
    }
    // What looks like the pointer is an offset, and what looks like an index is the address over 4.
    .entry scaled(.param .u64 out, .param .u64 offset, .param .u64 words) {
      .reg .b64 to, a, b; .reg .b32 x;
      ld.param.u64 to, [out]; ld.param.u64 a, [offset]; ld.param.u64 b, [words];
      shl.b64 b, b, 2;
      add.u64 a, a, b;
      ld.global.u32 x, [a];
      st.global.u32 [to], x;
    }
    // One counter walks two arrays, through their distance.
    .entry copy(.param .u64 out, .param .u64 in) {
      .reg .b64 to, from, distance, end; .reg .b32 x; .reg .pred more;
      ld.param.u64 to, [out]; ld.param.u64 from, [in];
      sub.u64 distance, from, to;
      add.u64 end, to, 12;
      next: add.u64 from, to, distance;
      ld.global.u32 x, [from];
      st.global.u32 [to], x;
      add.u64 to, to, 4;
      setp.lt.u64 more, to, end;
      @more bra next;
    }
    .entry aligned(.param .u64 out, .param .u64 in) {
      .reg .b64 to, from; .reg .b32 x;
      ld.param.u64 to, [out]; ld.param.u64 from, [in];
      cvta.to.global.u64 from, from;
      add.u64 from, from, 15; and.b64 from, from, -16; xor.b64 from, from, 4;
      ld.global.u32 x, [from];
      st.global.u32 [to], x;
    })");
  int* managed = nullptr;
  OK(cudaMallocManaged(&managed, 8 * sizeof(int)));
  const auto address = reinterpret_cast<uintptr_t>(managed);
  int round = 0;
  const auto refill = [&] {
    ++round;
    for (int i = 0; i < 8; ++i) managed[i] = 100 * round + i;
  };
  refill();
  CHECK(results(module, "sum", 1, 1, address, uintptr_t{4}) == Ints{101});
  refill();
  CHECK(results(module, "sum", 1, 1, uintptr_t{8}, address) == Ints{202});
  refill();
  CHECK(results(module, "scaled", 1, 1, address, uintptr_t{3}) == Ints{303});
  refill();
  CHECK(results(module, "scaled", 1, 1, uintptr_t{4}, address / 4) == Ints{401});
  refill();
  CHECK(results(module, "scaled", 1, 1, uintptr_t{0}, address / 4) == Ints{500});
  refill();
  CHECK(results(module, "copy", 1, 3, managed) == (Ints{600, 601, 602}));
  refill();
  CHECK(results(module, "aligned", 1, 1, managed + 1) == Ints{705});
}

void test_on_chip_addresses() {
  CUmodule module = load(R"(
    .shared .align 16 .b32 left[4];
    .shared .align 16 .b32 right[4];
    .const .b32 primes[4] = {2, 3, 5, 7};
    .global .b32 kept;

    .func fill() {
      st.shared.v4.u32 [left], {10, 11, 12, 13};
      st.shared.v4.u32 [right], {20, 21, 22, 23};
    }
    .entry shared_memory(.param .u64 out, .param .u32 huge, .param .u64 four) {
      .reg .b64 to, g, o; .reg .b32 a, b, h, %x<8>; .reg .pred p;
      ld.param.u64 to, [out]; ld.param.u32 h, [huge]; ld.param.u64 o, [four];
      call fill;
      // The address wraps on its way.
      mov.u32 a, left; add.u32 a, a, h; add.u32 a, a, h; add.u32 a, a, 4;
      ld.shared.u32 %x0, [a];
      // It goes through memory, and lies below the array until the access adds its offset.
      mov.u32 a, left; sub.u32 a, a, 4096;
      st.volatile.global.u32 [kept], a; ld.volatile.global.u32 b, [kept];
      ld.shared.u32 %x1, [b+4104];
      // Exclusive or swaps two arrays.
      mov.u32 a, left; mov.u32 b, right; xor.b32 b, a, b; setp.ne.u32 p, h, 0; selp.b32 b, b, 0, p; xor.b32 a, a, b;
      ld.shared.u32 %x2, [a+12];
      // It swizzles within one.
      mov.u32 a, right; add.u32 a, a, 4; xor.b32 a, a, 12;
      ld.shared.u32 %x3, [a];
      st.global.v4.u32 [to], {%x0, %x1, %x2, %x3};
      // A choice of two arrays.
      mov.u32 a, left; @p mov.u32 a, right;
      ld.shared.u32 %x4, [a];
      // A generic address is rounded by shifts, and a parameter is added.
      cvta.shared.u64 g, right; shr.u64 g, g, 2; shl.b64 g, g, 2; add.u64 g, g, o;
      ld.u32 %x5, [g];
      // A generic address is split, and joined again.
      cvta.shared.u64 g, left; mov.b64 {a, b}, g; mov.b64 g, {a, b}; add.u64 g, o, g;
      ld.u32 %x6, [g];
      // A choice of two spaces.
      mov.u64 g, to; @p cvta.shared.u64 g, left;
      ld.u32 %x7, [g];
      st.global.v4.u32 [to+16], {%x4, %x5, %x6, %x7};
    }
    // With short pointers, LLVM keeps local and constant addresses in 32 bits.
    .entry short_pointers(.param .u64 out, .param .u32 four) {
      .local .align 16 .b32 mine[4];
      .reg .b64 to, g; .reg .b32 a, b, o, %x<4>;
      ld.param.u64 to, [out]; ld.param.u32 o, [four];
      mov.u32 a, mine;
      st.local.v4.u32 [a], {30, 31, 32, 33};
      add.u32 a, a, o;
      cvt.u64.u32 g, a; cvta.local.u64 g, g;
      ld.u32 %x0, [g];
      st.volatile.global.u32 [kept], a; ld.volatile.global.u32 b, [kept];
      ld.local.u32 %x1, [b+4];
      mov.u32 a, primes; add.u32 a, a, o;
      ld.const.u32 %x2, [a];
      st.volatile.global.u32 [kept], a; ld.volatile.global.u32 b, [kept];
      ld.const.u32 %x3, [b+8];
      st.global.v4.u32 [to], {%x0, %x1, %x2, %x3};
    })");
  CHECK(results(module, "shared_memory", 1, 8, 0x80000000U, uint64_t{4}) == (Ints{11, 12, 23, 22, 20, 21, 11, 10}));
  CHECK(results(module, "short_pointers", 1, 4, 4U) == (Ints{31, 32, 3, 7}));
}

// In the source, only asm volatile("" ::: "memory") stood between the accesses.
void test_lockstep() {
  CUmodule module = load(R"(
    .shared .align 4 .b32 sums[8];
    .entry rows_in_turn(.param .u64 out, .param .u32 rows) {
      .reg .b64 to; .reg .b32 lane, row, turn, at, x; .reg .pred p;
      ld.param.u64 to, [out]; ld.param.u32 turn, [rows];
      mov.u32 lane, %tid.x; shr.u32 row, lane, 3; and.b32 x, lane, 7;
      mov.u32 at, sums; mad.lo.u32 at, x, 4, at;
      st.shared.u32 [at], 0;
      next: sub.u32 turn, turn, 1;
      setp.eq.u32 p, row, turn;
      @p ld.shared.u32 x, [at]; @p mad.lo.u32 x, x, 10, turn; @p st.shared.u32 [at], x;
      setp.ne.u32 p, turn, 0;
      @p bra next;
      ld.shared.u32 x, [at];
      mad.wide.u32 to, lane, 4, to;
      st.global.u32 [to], x;
    }
    .entry unrolled(.param .u64 out) {
      .reg .b64 to; .reg .b32 lane, row, at, x; .reg .pred p;
      ld.param.u64 to, [out];
      mov.u32 lane, %tid.x; shr.u32 row, lane, 3; and.b32 x, lane, 7;
      mov.u32 at, sums; mad.lo.u32 at, x, 4, at;
      st.shared.u32 [at], 0;
      bar.sync 0;
      setp.ne.u32 p, row, 1; @p bra second;
      ld.shared.u32 x, [at]; mad.lo.u32 x, x, 10, row; st.shared.u32 [at], x;
      second: setp.ne.u32 p, row, 3; @p bra third;
      ld.shared.u32 x, [at]; mad.lo.u32 x, x, 10, row; st.shared.u32 [at], x;
      third: setp.ne.u32 p, row, 2; @p bra done;
      ld.shared.u32 x, [at]; mad.lo.u32 x, x, 10, row; st.shared.u32 [at], x;
      done: ld.shared.u32 x, [at];
      mad.wide.u32 to, lane, 4, to;
      st.global.u32 [to], x;
    })");
  CHECK(results(module, "rows_in_turn", 32, 32, 4U) == Ints(32, 3210));
  CHECK(results(module, "unrolled", 32, 32) == Ints(32, 132));
}

}  // namespace

int main() {
  test_global_addresses();
  test_on_chip_addresses();
  test_lockstep();
  return finish();
}
