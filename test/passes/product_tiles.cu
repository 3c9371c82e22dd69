// cuBLAS's half product runs on the matrix units of AMD's and Intel's GPUs, and its sums never pass through a shuffle.
// Its product of floats needs no sub-group, so that Intel's compiler can choose a narrow one with more registers.
// flags: -std=c++20 -arch=sm_80 -DCL_TARGET_OPENCL_VERSION=120
// DEFINE: %{emit} = %cocl -std=c++20 -arch=sm_80 -DCL_TARGET_OPENCL_VERSION=120 -I%S/../.. --emit=opencl %s \
// DEFINE:   --launch=block=256+whole-warps
// RUN: %{emit} --profile=amd-gfx1100 | FileCheck %s -DUNIT=wmma_f32_16x16x16_f16_w32
// RUN: %{emit} --profile=amd-gfx942 | FileCheck %s -DUNIT=mfma_f32_16x16x16f16
// RUN: %{emit} --profile=intel-dg2 | FileCheck %s -DUNIT=f16_matrix_mad_k16
// RUN: %{emit} --profile=intel-bmg | FileCheck %s -DUNIT=f16_matrix_mad_k16
#include "runtime/libraries/blas/product/kernel.cuh"

namespace cocl::blas {

constexpr int indexOf(std::string_view name) { return std::ranges::find(kTiles, name, &Tile::name) - kTiles; }

using Source = DenseSource<uint16_t, Alignment::Chunks>;
using ByLines = FactorOf<Source, false>;
using ByDepth = FactorOf<Source, true>;
template __global__ void productKernel<indexOf("wmma128x128"), kHalf>(Grid, ByLines, ByDepth, Output<kHalf>);
template __global__ void productKernel<indexOf("wmma64x64"), kHalf>(Grid, ByDepth, ByLines, Output<kHalf>);
using Floats = FactorOf<DenseSource<float, Alignment::Chunks>, true>;
template __global__ void productKernel<indexOf("fma64x64"), kFloat>(Grid, Floats, Floats, Output<kFloat>);

}  // namespace cocl::blas

// CHECK: void k_productKernel(
// CHECK-NOT: {{shuffle|permute|swizzle|private[0-9]}}
// CHECK: [[UNIT]]
// CHECK-NOT: {{shuffle|permute|swizzle|private[0-9]}}
// CHECK: void k_productKernel(
// CHECK-NOT: {{shuffle|permute|swizzle|private[0-9]}}
// CHECK: [[UNIT]]
// CHECK-NOT: {{shuffle|permute|swizzle|private[0-9]}}
// CHECK: synchronises through barriers in place
