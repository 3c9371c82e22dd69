// Warp operations become those of sub-groups, where the whole warp is at each of them.
// RUN: %cocl --emit=opencl --profile=subgroup %s | FileCheck %s
// A narrow sub-group runs a warp, and a shuffle at a fixed distance says so.
// RUN: %cocl --emit=opencl --profile=subgroup16 --launch=block=32x2 %s | FileCheck %s --check-prefix=NARROW
// RUN: %cocl --emit=opencl --profile=khronos --launch=block=16x4 %s | FileCheck %s --check-prefix=KHRONOS
// RUN: %cocl --emit=opencl --profile=amd-gfx942 --launch=block=64 %s | FileCheck %s --check-prefix=AMD
// On a CPU such warps loop over their lanes. Others take turns, through a switch.
// RUN: %cocl --emit=opencl --profile=warps %s | FileCheck %s --check-prefix=WARPS

// CHECK: intel_reqd_sub_group_size(32)
// CHECK-NEXT: void k_whole_warps(
// CHECK: intel_sub_group_shuffle
// CHECK: barrier(
// CHECK: intel_sub_group_shuffle
// NARROW: reqd_work_group_size(32, 1, 1)
// NARROW-NEXT: intel_reqd_sub_group_size(16)
// NARROW-COUNT-4: intel_sub_group_shuffle_xor
// KHRONOS: reqd_work_group_size(64, 1, 1)
// KHRONOS-NEXT: void k_whole_warps(
// KHRONOS: = sub_group_shuffle_xor
// AMD: __builtin_amdgcn_ds_swizzle({{.*}}, 1055u)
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

// CHECK: void k_half_a_warp(
// CHECK: {{^}}  v{{[0-9]+}} = intel_sub_group_shuffle
// WARPS-LABEL: void k_half_a_warp(
// WARPS: switch
__global__ void half_a_warp(int* cells) {
  if (threadIdx.x < 16) cells[threadIdx.x] = __shfl_xor_sync(0xFFFF, cells[threadIdx.x], 1);
}
