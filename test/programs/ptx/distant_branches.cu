// Branches whose labels are in other asm statements, and PTX that is spread over several functions.
#include "check.h"

// The statement with the branch still writes its output, and the one with the label still gets its input.
__device__ int forward(int x, int bonus) {
  int total = x;
  asm volatile("{ .reg .pred odd; add.s32 %0, %0, 100; setp.ne.s32 odd, %1, 0; @odd bra PAST;"
               : "+r"(total)
               : "r"(x & 1));
  const int skipped[2] = {1000, 2000};
  total += skipped[x / 2];
  asm volatile("add.s32 %0, %0, 10; PAST: add.s32 %0, %0, %1; }" : "+r"(total) : "r"(bonus * 2));
  return total;
}

struct Counter {
  int sum;
  // A loop around a choice, with the inner scope's label hiding the outer one's.
  __device__ void addOddUpTo(int n) {
    asm volatile("{ .reg .pred p; .reg .s32 i, bit; mov.s32 i, 0; NEXT: add.s32 i, i, 1;");
    asm volatile("{ and.b32 bit, i, 1; setp.eq.s32 p, bit, 0; @p bra NEXT;");
    asm volatile("add.s32 %0, %0, i; NEXT: }" : "+r"(sum));
    asm volatile("setp.lt.s32 p, i, %0; @p bra NEXT; }" ::"r"(n));
  }
};

__device__ __forceinline__ void beginUnless(int skips) {
  asm volatile(
      "{ .reg .pred skips; .reg .s32 r<2>; mov.s32 r1, 1; setp.ne.s32 skips, %0, 0; @skips bra END;" ::"r"(skips));
}
__device__ __forceinline__ void triple() { asm volatile("mul.lo.s32 r1, r1, 3;"); }
__device__ __forceinline__ void tripleTwice() { triple(), triple(); }
__device__ __forceinline__ void end(int* out, int addend) {
  asm volatile("END: add.s32 r1, r1, %1; st.s32 [%0], r1; }" ::"l"(out), "r"(addend) : "memory");
}

__global__ void branch(int* out) {
  const int me = threadIdx.x;
  out[me] = forward(me, 2);
  Counter counter{me};
  counter.addOddUpTo(me + 4);
  out[4 + me] = counter.sum;
  beginUnless(me & 1);
  tripleTwice();
  end(out + 8 + me, me * 10);
  beginUnless(me & 2);
  triple();
  end(out + 12 + me, 0);
}

int main() {
  int* out = device_array<int>(16);
  branch<<<1, 4>>>(out);
  CHECK((to_host(out, 16) == std::vector<int>{1114, 105, 2116, 107, 4, 10, 11, 19, 9, 11, 29, 31, 3, 3, 1, 1}));
  return finish();
}
