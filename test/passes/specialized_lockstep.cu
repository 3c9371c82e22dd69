// A driver's compiler breaks lockstep once it can unroll such a loop, so with native warps its bound stays an argument.
// RUN: %cocl --emit=opencl --profile=nvidia --launch=specialized+block=32+fixes-block+integer=8:777 %s | FileCheck %s

// CHECK: is not specialised, since its lanes may rely on lockstep
// CHECK-LABEL: void k_scan(
// CHECK-NOT: 777
// CHECK: return;
__global__ void scan(int* data, unsigned width) {
  __shared__ int sums[32];
  sums[threadIdx.x] = data[threadIdx.x];
  for (unsigned step = 1; step < width; step *= 2) {
    if (threadIdx.x >= step) sums[threadIdx.x] += sums[threadIdx.x - step];
  }
  data[threadIdx.x] = sums[threadIdx.x];
}

// CHECK-LABEL: void k_with_syncwarp(
// CHECK: 777
__global__ void with_syncwarp(int* data, unsigned width) {
  __shared__ int sums[32];
  sums[threadIdx.x] = data[threadIdx.x];
  for (unsigned step = 1; step < width; step *= 2) {
    __syncwarp();
    const int earlier = threadIdx.x >= step ? sums[threadIdx.x - step] : 0;
    __syncwarp();
    sums[threadIdx.x] += earlier;
  }
  data[threadIdx.x] = sums[threadIdx.x];
}
