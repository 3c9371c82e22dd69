// Each cause is reported once, with its place, however many kernels reach it. Code that no kernel reaches is not.
// RUN: rm -f %t.o
// RUN: not %cocl -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: test ! -e %t.o

namespace geometry {
__device__ float area(float side, int corners);
}
extern __device__ int missing_variable;
__device__ int never_defined_nor_reached();
__device__ int unused() { return never_defined_nor_reached(); }

__device__ int scratch(int n) {
  // CHECK-DAG: unsupported.cu:[[@LINE+1]]: error: alloca or an array of variable length is not supported in device code
  volatile int* cells = static_cast<int*>(__builtin_alloca(n * sizeof(int)));
  return cells[n / 2];
}

template <int N>
__global__ void kernel(float* out, int n) {
  // CHECK-DAG: unsupported.cu:[[@LINE+1]]: error: undefined device function 'geometry::area(float, int)'
  out[0] = geometry::area(out[1], N);
  // CHECK-DAG: unsupported.cu:[[@LINE+1]]: error: undefined device variable 'missing_variable'
  out[2] = missing_variable + scratch(n);
  // CHECK-DAG: unsupported.cu:[[@LINE+1]]: error: the type _Float16 (use __half) is not supported in device code
  out[3] = static_cast<_Float16>(out[4]);
}
template __global__ void kernel<3>(float*, int);
template __global__ void kernel<4>(float*, int);

struct Huge {
  char bytes[32768];
};
// CHECK-DAG: unsupported.cu:[[@LINE+1]]: error: the parameters of 'huge(Huge)' take 32768 bytes, and the limit is 32764
__global__ void huge(Huge) {}
