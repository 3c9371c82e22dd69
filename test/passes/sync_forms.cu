// A kernel that waits takes the cheapest form that is right for it, and says why it took no cheaper one.
// RUN: %cocl --emit=opencl %s | FileCheck %s --check-prefixes=CHECK,PORTABLE
// RUN: %cocl --emit=opencl --profile=warps %s | FileCheck %s --check-prefixes=CHECK,WARPS
// RUN: %cocl --emit=opencl --profile=subgroup+no-misvectorizes-scheduler %s | FileCheck %s --check-prefixes=CHECK,SUBGROUP
// RUN: %cocl --emit=opencl --profile=cpu+warp-loops %s | FileCheck %s --check-prefixes=CHECK,ANY-BLOCK
// RUN: %cocl --emit=opencl --profile=portable+no-slow-with-barriers+no-needs-barrier-at-joins %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,NO-QUIRKS
#include <cooperative_groups.h>

// CHECK: // no_wait{{$}}
extern "C" __global__ void no_wait(int* cells) { cells[threadIdx.x] = 1; }

// The forms for warps are not tried on a kernel that has no warp operation.
// PORTABLE: // barrier_only {{[^;]*}} in place{{$}}
// WARPS: // barrier_only {{[^;]*}} over threads{{$}}
// SUBGROUP: // barrier_only {{[^;]*}} in place{{$}}
extern "C" __global__ void barrier_only(int* cells) {
  cells[threadIdx.x] = 1;
  __syncthreads();
  cells[threadIdx.x ^ 1] += 1;
}

// PORTABLE: // whole_warps {{[^;]*}} in place{{$}}
// WARPS: // whole_warps {{[^;]*}} over warps{{$}}
// SUBGROUP: // whole_warps {{[^;]*}} sub-groups{{$}}
// ANY-BLOCK: // whole_warps {{[^;]*}} over threads; {{.*}} over warps{{.*}} multiple of 32
extern "C" __global__ void whole_warps(int* cells) { cells[threadIdx.x] = __shfl_xor_sync(~0U, cells[threadIdx.x], 1); }

// PORTABLE: // half_a_warp {{[^;]*}} resumable{{.*}} in place{{.*}} conditional barriers
// NO-QUIRKS: // half_a_warp {{[^;]*}} in place{{$}}
// WARPS: // half_a_warp {{[^;]*}} over threads; {{.*}} over warps{{.*}} lanes may diverge
// SUBGROUP: // half_a_warp {{[^;]*}} sub-groups{{$}}
extern "C" __global__ void half_a_warp(int* cells) {
  if (threadIdx.x < 16) cells[threadIdx.x] = __shfl_xor_sync(0xFFFF, cells[threadIdx.x], 1);
}

// WARPS: // warps_apart {{[^;]*}} over threads; {{.*}} over warps{{.*}} diverge at a barrier
// SUBGROUP: // warps_apart {{[^;]*}} sub-groups{{$}}
extern "C" __global__ void warps_apart(int* cells) {
  if (threadIdx.x >= 64) return;
  cells[threadIdx.x] = __shfl_xor_sync(~0U, cells[threadIdx.x], 1);
  __syncthreads();
  cells[threadIdx.x ^ 32] += 1;
}

// PORTABLE: // late_partners {{[^;]*}} resumable{{.*}} in place{{.*}} conditional barriers
// SUBGROUP: // late_partners {{[^;]*}} sub-groups, with a scheduler{{$}}
// NO-QUIRKS: // late_partners {{[^;]*}} in place, with a scheduler{{$}}
extern "C" __global__ void late_partners(int* cells) {
  if (cells[threadIdx.x] > 0) cells[threadIdx.x] = __shfl_xor_sync(~0U, 1, 1);
  cells[threadIdx.x] += __shfl_xor_sync(~0U, 2, 1);
  __syncthreads();
  cells[threadIdx.x ^ 1] += 1;
}

// PORTABLE: // whole_grid {{[^;]*}} resumable{{.*}} in place{{.*}} grid
// WARPS: // whole_grid {{[^;]*}} resumable{{.*}} over threads{{.*}} grid{{.*}} in place
extern "C" __global__ void whole_grid(int* cells) {
  cells[blockIdx.x] = 1;
  cooperative_groups::this_grid().sync();
  cells[blockIdx.x ^ 1] += 1;
}

// PORTABLE: // many_paths {{[^;]*}} resumable{{.*}} in place{{.*}} paths
// NO-QUIRKS: // many_paths {{[^;]*}} in place{{$}}
extern "C" __global__ void many_paths(int* cells, unsigned steps) {
#pragma unroll
  for (int step = 0; step < 8; ++step) {
    if ((steps >> step & 1) != 0) __syncthreads();
    cells[threadIdx.x ^ step] += 1;
  }
}

__device__ int descend(int depth) { return depth < 2 ? depth : descend(depth - 1) - descend(depth - 2); }

// PORTABLE: // deep_calls {{[^;]*}} resumable{{.*}} in place{{.*}} recurs
// WARPS: // deep_calls {{[^;]*}} resumable{{.*}} over threads{{.*}} recurs{{.*}} in place
// NO-QUIRKS: // deep_calls {{[^;]*}} in place{{$}}
extern "C" __global__ void deep_calls(int* cells) {
  cells[threadIdx.x] += 1;
  __syncthreads();
  cells[threadIdx.x ^ 1] = descend(cells[threadIdx.x ^ 1]);
}
