// A divergent sync point needs a scheduler only if a partner may come late.
// RUN: %cocl --emit=opencl --profile=khronos --launch=block=16x8 %s | FileCheck %s
#include <cooperative_groups.h>

#define KERNEL(name) extern "C" __global__ void name(int* cells, int n)
#define RANK (threadIdx.y * blockDim.x + threadIdx.x)

// CHECK: // others_have_ended {{.*}} sub-groups{{$}}
KERNEL(others_have_ended) {
  if (cells[RANK] > n) {
    cells[RANK] = 0;
    return;
  }
  for (int i = 0; i < n; ++i) {
    cells[RANK] += __shfl_xor_sync(~0U, i, 1);
    __syncthreads();
  }
}

// The barrier would have to wait for the store of those that skip it.
// CHECK: // others_still_write {{.*}} scheduler
KERNEL(others_still_write) {
  const int own = __shfl_xor_sync(~0U, cells[RANK], 1);
  if (own > n) __syncthreads();
  cells[RANK] = own;
}

// CHECK: // uneven_last_loop {{.*}} sub-groups{{$}}
KERNEL(uneven_last_loop) {
  for (int i = RANK; i < n; i += 128) cells[i] = __ballot_sync(~0U, cells[i]);
}

// CHECK: // uneven_loop_and_more {{.*}} scheduler
KERNEL(uneven_loop_and_more) {
  for (int i = RANK; i < n; i += 128) cells[i] = __ballot_sync(~0U, cells[i]);
  cells[RANK] += __ballot_sync(~0U, cells[RANK]);
}

// A row is a tile of 16.
// CHECK: // rows_apart {{.*}} sub-groups{{$}}
KERNEL(rows_apart) {
  const auto row = cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block());
  for (int i = 0; i < cells[threadIdx.y]; ++i) n += row.shfl_xor(n + RANK, 1);
  cells[RANK + 8] = __shfl_xor_sync(~0U, n, 16);
}

// CHECK: // tiles_across_rows {{.*}} scheduler
KERNEL(tiles_across_rows) {
  for (int i = 0; i < cells[threadIdx.y]; ++i) n += __shfl_xor_sync(~0U, n + RANK, 1);
  cells[RANK + 8] = __shfl_xor_sync(~0U, n, 16);
}

// CHECK: // active_lanes {{.*}} sub-groups{{$}}
KERNEL(active_lanes) {
  for (int i = RANK; i < n; i += 128) cells[i] = __ballot_sync(__activemask(), cells[i]);
  cells[RANK] += __ballot_sync(~0U, cells[RANK]);
}

// CHECK: // voters {{.*}} sub-groups{{$}}
KERNEL(voters) {
  const bool votes = cells[RANK] > n;
  const unsigned mask = __ballot_sync(~0U, votes);
  if (votes) n = __reduce_add_sync(mask, RANK);
  cells[RANK] = __ballot_sync(~0U, n);
}

// CHECK: // not_the_voters {{.*}} scheduler
KERNEL(not_the_voters) {
  const unsigned mask = __ballot_sync(~0U, cells[RANK] > n);
  if (cells[RANK] > 0) n = __reduce_add_sync(mask, RANK);
  cells[RANK] = __ballot_sync(~0U, n);
}
