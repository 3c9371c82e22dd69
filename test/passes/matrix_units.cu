// Fragments that go from one operation to the next stay in the hardware's layout, and need no shuffle.
// DEFINE: %{emit} = %cocl -arch=sm_80 --emit=opencl %s --launch=block=64
// RUN: %{emit} --profile=amd-gfx1100 | FileCheck %s --check-prefixes=CHECK,WARP -DUNIT=wmma_f32_16x16x16_f16_w32
// RUN: %{emit} --profile=amd-gfx1100+architecture=1201 | FileCheck %s --check-prefixes=CHECK,WARP -DUNIT=w32_gfx12
// RUN: %{emit} --profile=amd-gfx942 | FileCheck %s --check-prefixes=CHECK,WAVE -DUNIT=mfma_f32_16x16x16f16
// RUN: %{emit} --profile=intel-dg2 | FileCheck %s --check-prefixes=CHECK,WARP -DUNIT=f16_matrix_mad_k16
// RUN: %{emit} --profile=intel-bmg | FileCheck %s --check-prefixes=CHECK,WARP -DUNIT=f16_matrix_mad_k16
// RUN: %{emit} --profile=amd-gfx1100+no-matrix-units | FileCheck %s --check-prefixes=CHECK,ALONE -DUNIT=half
#include <mma.h>

using namespace nvcuda::wmma;

__device__ void multiply(const half* factors, float* product, int steps) {
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(sums, 0);
  for (int step = 0; step < steps; ++step) {
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    load_matrix_sync(a, factors + 512 * step, 16);
    load_matrix_sync(b, factors + 512 * step + 256, 16);
    mma_sync(sums, a, b, sums);
  }
  store_matrix_sync(product + threadIdx.x / 32 * 256, sums, 16, mem_row_major);
}

// CHECK-LABEL: void k_chain(
// CHECK-NOT: {{shuffle|permute|swizzle|private[0-9]|local }}
// CHECK: [[UNIT]]
// CHECK-NOT: {{shuffle|permute|swizzle|private[0-9]|local }}
// CHECK-LABEL: // one_warp
extern "C" __global__ void chain(const half* factors, float* product, int steps) { multiply(factors, product, steps); }

// MFMA needs both warps of a wave.
// WARP-SAME: uses matrix units
// WAVE-NOT: {{matrix units|mfma}}
// ALONE-NOT: {{matrix units|wmma}}
extern "C" __global__ void one_warp(const half* factors, float* product, int steps) {
  if (threadIdx.x < 32) multiply(factors, product, steps);
}
