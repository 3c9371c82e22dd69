// Only the kernel that asks for more alignment than a driver gives skips bytes of its local memory.
// RUN: %cocl --emit=opencl --profile=nvidia %s | FileCheck %s

// CHECK-LABEL: k_aligned
// CHECK: & 1023ul
extern "C" __global__ void aligned(int* out) {
  extern __shared__ __align__(1024) int tiles[];
  out[threadIdx.x] = tiles[threadIdx.x];
}

// CHECK-LABEL: k_plain
// CHECK-NOT: 1023
extern "C" __global__ void plain(int* out) {
  extern __shared__ int words[];
  out[threadIdx.x] = words[threadIdx.x];
}

// Two such arrays are the same memory.
// CHECK-LABEL: k_overlap
// CHECK: (global {{.*}} = 2u;
extern "C" __global__ void overlap(int* out) {
  extern __shared__ int first[];
  extern __shared__ int second[];
  first[threadIdx.x] = 1;
  second[threadIdx.x] = 2;
  *out = first[threadIdx.x];
}

// CHECK-LABEL: k_fixed
// CHECK: local char shared0[2160] __attribute__((aligned(16)));
// CHECK: & 2047ul
extern "C" __global__ void fixed(int* out) {
  __shared__ __align__(2048) int cells[32];
  cells[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x ^ 1];
}
