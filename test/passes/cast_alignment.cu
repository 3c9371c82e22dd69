// A vector that is copied into a declared array moves in one access, although clang knows only the element's alignment.
// RUN: %cocl --emit=opencl %s | FileCheck %s

// CHECK: *(local any_uint4*)
// CHECK: barrier
__global__ void stage(const int4* in, short* out) {
  __shared__ short tile[32][40];
  *reinterpret_cast<int4*>(&tile[threadIdx.y][threadIdx.x * 8]) = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
