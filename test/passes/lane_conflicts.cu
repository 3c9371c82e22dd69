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

// CHECK-LABEL: void k_tiles(
// CHECK-COUNT-1: barrier(
// CHECK-NOT: barrier(
__global__ void tiles(float* cells, int count) {
  __shared__ float tile[32][33];
  __shared__ float sums[8 * 32];
  const int x = threadIdx.x, y = threadIdx.y;
  for (int row = 0; row < 32; row += 8) {
    if (y + row < count) tile[y + row][x] = cells[(y + row) * count + x];
  }
  sums[y * 32 + x] = 0;
  for (int i = 0; i < count; ++i) sums[y * 32 + x] += cells[i]++;
  __syncthreads();
  cells[y * count + x] = tile[x][y] + sums[x * 8 + y];
}

// CHECK-LABEL: void k_interleaved_tree(
// CHECK-COUNT-2: barrier(
// CHECK-NOT: barrier(
__global__ void interleaved_tree(int* cells) {
  extern __shared__ int dynamic[];
  dynamic[threadIdx.x] = cells[threadIdx.x];
  __syncthreads();
#pragma nounroll
  for (unsigned step = 1; step < 256; step *= 2) {
    if (threadIdx.x % (2 * step) == 0) dynamic[threadIdx.x] += dynamic[threadIdx.x + step];
    __syncthreads();
  }
  cells[threadIdx.x] = dynamic[0];
}

// CHECK-LABEL: void k_sorting_network(
// CHECK-COUNT-2: barrier(
// CHECK-NOT: barrier(
__global__ void sorting_network(int* cells, unsigned distance) {
  __shared__ int keys[256];
  keys[threadIdx.x] = cells[threadIdx.x];
  __syncthreads();
  if (const unsigned partner = threadIdx.x ^ distance; partner > threadIdx.x) {
    const int own = keys[threadIdx.x], other = keys[partner];
    keys[threadIdx.x] = min(own, other);
    keys[partner] = max(own, other);
  }
  __syncthreads();
  cells[threadIdx.x] = keys[threadIdx.x];
}

// CHECK-LABEL: void k_own_columns(
// CHECK-NOT: barrier(
__global__ void own_columns(int* cells, int count) {
  extern __shared__ int dynamic[];
  for (int i = threadIdx.x; i < 16 * blockDim.x; i += blockDim.x) dynamic[i] = i;
  for (int i = 0; i < count; ++i) ++dynamic[(cells[i] & 15) * blockDim.x + threadIdx.x];
  cells[threadIdx.x] = dynamic[threadIdx.x];
}

// CHECK-LABEL: void k_own_rows(
// CHECK-NOT: barrier(
__global__ void own_rows(int* cells, int count) {
  __shared__ short counts[64][16];
  for (int i = 0; i < count; ++i) ++counts[threadIdx.x][cells[i]];
  cells[threadIdx.x] = counts[threadIdx.x][0];
}

// All lanes take the same way through each choice.
// CHECK-LABEL: void k_either_layout(
// CHECK-COUNT-1: barrier(
// CHECK-NOT: barrier(
__global__ void either_layout(int* cells, bool by_columns) {
  __shared__ int panel[16][68];
  const int row = by_columns ? threadIdx.x % 64 : threadIdx.x / 16;
  const int column = by_columns ? threadIdx.x / 64 : threadIdx.x % 16;
  for (int i = 0; i < 4; ++i) panel[column + (by_columns ? 4 * i : 0)][row + (by_columns ? 0 : 16 * i)] = i + row;
  __syncthreads();
  cells[threadIdx.x] = panel[threadIdx.x / 64][threadIdx.x % 64];
}

// The lanes meet outside the branch, so the kernel needs no scheduler, which would have a `switch`.
// CHECK-LABEL: void k_in_branch(
// CHECK-NOT: switch (
// CHECK: barrier(
// CHECK-NOT: switch (
__global__ void in_branch(int* cells, int count) {
  __shared__ int copy[32];
  if (threadIdx.x >= count) return;
  copy[threadIdx.x] = cells[threadIdx.x];
  cells[threadIdx.x] = copy[count - 1 - threadIdx.x];
}

// Nor does a `switch` send the threads on after a meeting: PoCL would miscompile the barriers that follow it.
// CHECK-LABEL: void k_in_nested_branches(
// CHECK-NOT: switch (
// CHECK: barrier(
// CHECK-NOT: switch (
__global__ void in_nested_branches(int* cells, int count, int distance) {
  __shared__ volatile int copy[64];
  if (threadIdx.x < count) {
    copy[threadIdx.x] = cells[0];
    if (cells[threadIdx.x] > 0) copy[threadIdx.x + distance] = 1;
    cells[threadIdx.x] = copy[threadIdx.x ^ 1];
  } else if (threadIdx.x % 2 == 0) {
    cells[threadIdx.x] = copy[threadIdx.x - distance];
  }
}

// CHECK-LABEL: void k_neighbours(
// CHECK: barrier(
__global__ void neighbours(int* cells) {
  __shared__ int copy[32];
  copy[threadIdx.x] = cells[threadIdx.x];
  cells[threadIdx.x] = copy[threadIdx.x ^ 1];
}
