// A warp operation becomes a sub-group operation only where the whole warp provably makes it.
// RUN: %cocl --emit=opencl --profile=subgroup %s | FileCheck %s
// On a CPU such warps loop over their lanes. Others take turns, through a switch.
// RUN: %cocl --emit=opencl --profile=warps %s | FileCheck %s --check-prefix=WARPS

// CHECK: intel_reqd_sub_group_size(32)
// CHECK-NEXT: void k_whole_warps(
// CHECK: intel_sub_group_shuffle
// CHECK: barrier(
// CHECK: intel_sub_group_shuffle
// WARPS-LABEL: void k_whole_warps(
// WARPS-NOT: {{switch|barrier}}
// WARPS: vectorize(assume_safety)
// WARPS-NOT: {{switch|barrier}}
__global__ void whole_warps(int* cells, int warps) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index / 32 < warps) cells[index] = __shfl_xor_sync(~0u, cells[index], 1);
  __syncthreads();
  if (threadIdx.x < 32) cells[index] = __shfl_xor_sync(~0u, cells[index], 2);
}

// CHECK-NOT: intel_
// CHECK: void k_half_a_warp(
// CHECK-NOT: intel_
// WARPS-LABEL: void k_half_a_warp(
// WARPS: switch
__global__ void half_a_warp(int* cells) {
  if (threadIdx.x < 16) cells[threadIdx.x] = __shfl_xor_sync(0xFFFF, cells[threadIdx.x], 1);
}
