// On a CPU, whole warps that keep together loop over their lanes. Others take turns, through a switch.
// RUN: %cocl --emit=opencl --profile=warps %s | FileCheck %s

// CHECK-LABEL: void k_whole_warps(
// CHECK-NOT: {{switch|barrier}}
// CHECK: vectorize(assume_safety)
// CHECK-NOT: {{switch|barrier}}
__global__ void whole_warps(int* cells, int warps) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index / 32 < warps) cells[index] = __shfl_xor_sync(~0u, cells[index], 1);
  __syncthreads();
  if (threadIdx.x < 32) cells[index] = __shfl_xor_sync(~0u, cells[index], 2);
}

// CHECK-LABEL: void k_half_a_warp(
// CHECK: switch
__global__ void half_a_warp(int* cells) {
  if (threadIdx.x < 16) cells[threadIdx.x] = __shfl_xor_sync(0xFFFF, cells[threadIdx.x], 1);
}

__device__ __noinline__ int pick(int value, int index) {
  int table[4] = {value, value * 3, value ^ 5, value + 9};
  ++table[index % 4];
  return table[index / 4 % 4];
}

// The lanes of a vector would share that table.
// CHECK-LABEL: void k_calls(
// CHECK-NOT: assume_safety
__global__ void calls(int* cells) {
  cells[threadIdx.x] = pick(cells[threadIdx.x], threadIdx.x);
  __syncthreads();
  cells[64 + threadIdx.x] = pick(cells[threadIdx.x ^ 1], threadIdx.x);
}
