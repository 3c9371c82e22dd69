// A float is summed by exchanges only if nothing can watch the sum.
// RUN: %cocl --emit=opencl --profile=portable %s | FileCheck %s --implicit-check-not=atomic_xchg
// RUN: %cocl --emit=opencl --profile=warps %s | FileCheck %s --check-prefix=CPU --implicit-check-not=atomic_xchg

// CPU: atomic_cmpxchg
// CHECK-LABEL: kernel void k_alone
// CHECK-NOT: atomic_cmpxchg
// CHECK: atomic_xchg({{.*}}0x80000000u
// CHECK-NEXT: atomic_xchg
// CHECK-NOT: atomic_cmpxchg
__global__ void alone(float* sum, unsigned* __restrict__ count) {
  atomicAdd(sum, 1.0F);
  atomicAdd(count, 1);
}

// The arguments may be equal.
// CHECK-LABEL: kernel void k_besideReads
// CHECK-DAG: atomic_xchg({{.*}}0x80000000u
// CHECK-DAG: atomic_xchg
// CHECK-DAG: atomic_cmpxchg
__global__ void besideReads(float* sum, const float* values) { atomicAdd(sum, values[threadIdx.x]); }

// CHECK-LABEL: kernel void k_readsItself
__global__ void readsItself(float* values) { atomicAdd(values, values[threadIdx.x]); }

// CHECK-LABEL: kernel void k_watched
__global__ void watched(float* sum, const volatile float* other) { atomicAdd(sum, *other); }

// CHECK-LABEL: kernel void k_usesResult
__global__ void usesResult(float* sum, float* out) { *out = atomicAdd(sum, 1.0F); }

// CHECK-LABEL: kernel void k_followsPointer
__global__ void followsPointer(float* sum, float** values) { atomicAdd(sum, **values); }
