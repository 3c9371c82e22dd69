// Kernels whose lanes keep to their own shared memory between barriers get no more waits.
// RUN: %cocl --emit=opencl %s | FileCheck %s

// CHECK-LABEL: void k_own_cells(
// CHECK-NOT: barrier(
__global__ void own_cells(int* cells, int count) {
  __shared__ int counts[64][4];
  for (int i = 0; i < count; ++i) counts[threadIdx.x][i] = cells[i];
  for (int i = 0; i < count; ++i) counts[threadIdx.x][0] += counts[threadIdx.x][i] * cells[i];
  cells[threadIdx.x] = counts[threadIdx.x][1];
}

// CHECK-LABEL: void k_tree(
// CHECK-COUNT-2: barrier(
// CHECK-NOT: barrier(
__global__ void tree(int* cells) {
  __shared__ int sums[32];
  sums[threadIdx.x] = cells[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 16) sums[threadIdx.x] += sums[threadIdx.x + 16];
  __syncthreads();
  cells[threadIdx.x] = sums[threadIdx.x / 2];
}

// CHECK-LABEL: void k_two_buffers(
// CHECK: barrier(
// CHECK-NOT: barrier(
__global__ void two_buffers(int* cells, int count) {
  __shared__ int buffers[2][32];
  for (int i = 0; i < count; ++i) {
    buffers[i % 2][threadIdx.x] = cells[threadIdx.x];
    __syncthreads();
    cells[threadIdx.x] += buffers[i % 2][threadIdx.x ^ 1];
  }
}

// CHECK-LABEL: void k_neighbours(
// CHECK: barrier(
__global__ void neighbours(int* cells) {
  __shared__ int copy[32];
  copy[threadIdx.x] = cells[threadIdx.x];
  cells[threadIdx.x] = copy[threadIdx.x ^ 1];
}
