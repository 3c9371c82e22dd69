// What a driver's optimiser needs survives printing.
// RUN: %cocl --emit=opencl %s | FileCheck %s

// CHECK-LABEL: void k_scale(global char* restrict
// CHECK: local char shared0[256] __attribute__((aligned(16)));
// CHECK: #pragma unroll 4
// CHECK-NEXT: for (;;) {
// CHECK-NOT: goto
// CHECK: *(global any_float4*)
// CHECK: = {{.*}} * {{.*}} + v{{[0-9]+}};
// CHECK: (int)v{{[0-9]+}} + 1
// CHECK: return;
__global__ void scale(const float4* __restrict__ in, float* out, int n) {
  __shared__ float partial[64];
  float sum = 0;
#pragma unroll 4
  for (int i = 0; i < n; ++i) {
    const float4 v = in[i];
    sum += v.x * v.y + v.z * v.w;
  }
  partial[threadIdx.x] = sum;
  __syncthreads();
  out[threadIdx.x] = partial[63 - threadIdx.x];
}
