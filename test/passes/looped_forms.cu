// A loop over threads that calls a function is not marked for vectors.
// RUN: %cocl --emit=opencl --profile=warps %s | FileCheck %s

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
