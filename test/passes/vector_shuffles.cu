// In vectors of threads, a shuffle permutes the warp's values, and the short loops over lanes around it are unrolled.
// RUN: %cocl --emit=opencl --profile=warps --launch=block=64+whole-warps %s | FileCheck %s

// CHECK-LABEL: void k_warpSum(
// CHECK: #pragma unroll
// CHECK-NOT: unroll(disable)
// CHECK: cocl_permute(
// CHECK-NOT: unroll(disable)
__global__ void warpSum(float* values) {
  float sum = values[threadIdx.x];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_xor_sync(~0U, sum, offset);
  values[threadIdx.x] = sum;
}

// CHECK-LABEL: void k_withoutShuffles(
// CHECK-NOT: #pragma unroll
// CHECK: unroll(disable)
// CHECK-NOT: #pragma unroll
__global__ void withoutShuffles(float* values) {
  const float own = values[threadIdx.x];
  __syncwarp();
  values[threadIdx.x + 1] = own * own + 2;
}
