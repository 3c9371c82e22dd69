// Warp operations are carried out in place only if their masks provably agree. The scheduler has a `switch`.
// RUN: %cocl --emit=opencl %s | FileCheck %s
#include <cooperative_groups.h>

// CHECK-LABEL: void k_tiles(
// CHECK-NOT: switch (
__global__ void tiles(int* cells) {
  const auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
  cells[threadIdx.x] = tile.shfl_xor(cells[threadIdx.x], 1) + tile.shfl(cells[threadIdx.x], 2);
}

// CHECK-LABEL: void k_peers(
// CHECK-NOT: switch (
__global__ void peers(int* cells) {
  const unsigned peers = __match_any_sync(~0U, cells[threadIdx.x]);
  cells[threadIdx.x] = __shfl_sync(peers, threadIdx.x, __ffs(peers) - 1) + __ballot_sync(peers, 1);
}

// CHECK-LABEL: void k_overlapping(
// CHECK: switch (
__global__ void overlapping(int* cells) {
  const bool isLower = threadIdx.x % 32 < 16;
  const unsigned first = __ballot_sync(isLower ? ~0U : 0xFFFF0000U, isLower);
  cells[threadIdx.x] = first ^ __ballot_sync(isLower ? 0xFFFFU : ~0U, !isLower);
}
