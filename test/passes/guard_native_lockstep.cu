// RUN: %cocl --emit=opencl --profile=nvidia %s | FileCheck %s

// CHECK-LABEL: void k_broadcast(
// CHECK: *(local any_uint*){{.*}} = a2;
// CHECK-NEXT: }
// CHECK-NEXT: asm volatile("" {{.*}}"memory");
// CHECK-NEXT: = *(local any_uint*)
__global__ void broadcast(int* out, int value) {
  __shared__ int cells[2];
  if (threadIdx.x % 32 == 31) cells[threadIdx.x / 32] = value;
  out[threadIdx.x] = cells[threadIdx.x / 32];
}

// CHECK-LABEL: void k_with_barrier(
// CHECK-NOT: asm
// CHECK: return;
__global__ void with_barrier(int* out, int value) {
  __shared__ int cells[2];
  if (threadIdx.x % 32 == 31) cells[threadIdx.x / 32] = value;
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x / 32];
}

// CHECK-LABEL: void k_polls_with_fence(
// CHECK: membar.gl
// CHECK-NEXT: = *(volatile global any_uint*)
__global__ void polls_with_fence(const int* flag) {
  while (*flag == 0) __threadfence();
}
