// A device without double never sees the type, and printing a float costs only a widening.
// RUN: %cocl --emit=opencl --profile=portable+soft-double %s | FileCheck %s --implicit-check-not=double
#include <cstdio>

// CHECK-LABEL: // show(
// CHECK-NOT: emulated_{{add|multiply|fma}}
// CHECK: emulated_from_f32
// CHECK-NOT: emulated_{{add|multiply|fma}}
// CHECK: kernel void k_show
__global__ void show(float x) { printf("%f\n", x); }

// CHECK-LABEL: // scale(
// CHECK: __attribute__((noinline)) ulong {{.*}}emulated_multiply
// CHECK: kernel void k_scale
__global__ void scale(float* x) { *x = *x * 0.1; }
