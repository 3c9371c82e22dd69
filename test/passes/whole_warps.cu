// In loops over warps, a matrix operation is one call, and shuffles of values that are all ready share their loops.
// RUN: %cocl --emit=opencl --profile=warps -arch=sm_80 %s | FileCheck %s

// CHECK: void [[PRODUCT:cocl_multiply_m16n8k32[0-9_]*]](
// CHECK-LABEL: void k_chain(
// CHECK: [[PRODUCT]](
// CHECK-NOT: for (
// CHECK: [[PRODUCT]](
__global__ void chain(int* words) {
  int* own = words + threadIdx.x * 4;
  int sums[4] = {};
  const int a = own[0], b = own[1];
#pragma unroll
  for (int step = 0; step < 2; ++step) {
    asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%4,%4,%4}, {%5,%5}, {%0,%1,%2,%3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a), "r"(b));
  }
  for (int i = 0; i < 4; ++i) own[i] = sums[i];
}

// CHECK-LABEL: void k_halves(
// CHECK-COUNT-2: assume_safety
// CHECK-NOT: assume_safety
__global__ void halves(long long* values) { values[threadIdx.x] = __shfl_xor_sync(~0U, values[threadIdx.x], 1); }
