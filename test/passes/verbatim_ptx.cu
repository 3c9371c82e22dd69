// A predicated block around a warp operation reaches NVIDIA's compiler as it was written.
// RUN: %cocl --emit=opencl --profile=nvidia %s | FileCheck %s
// RUN: %cocl --emit=opencl %s | not grep "asm"

// CHECK: asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.ballot.sync.b32 %0, p, -1; @!p not.b32 %0, %0; }"
__global__ void peers(unsigned* labels) {
  unsigned same = 0;
  asm("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.ballot.sync.b32 %0, p, -1; @!p not.b32 %0, %0; }"
      : "=r"(same)
      : "r"(labels[threadIdx.x]));
  labels[threadIdx.x] = same;
}
