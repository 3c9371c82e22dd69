// Loops that wait for nobody do not yield, so their kernels need no barriers.
// RUN: %cocl --emit=opencl %s | FileCheck %s
#include <cassert>
#include <cstdio>

// CHECK-LABEL: void k_retries(
// CHECK-NOT: barrier(
__global__ void retries(unsigned long long* sums, const double* values, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    unsigned long long seen = sums[i % 7], assumed;
    do {
      assumed = seen;
      seen = atomicCAS(&sums[i % 7], assumed, __double_as_longlong(values[i] + __longlong_as_double(assumed)));
    } while (seen != assumed);
  }
}

// CHECK-LABEL: void k_takes_work(
// CHECK-NOT: barrier(
__global__ void takes_work(int* next, float* values, int count) {
  for (int i = 0; (i = atomicAdd(next, 1)) < count;) values[i] *= 2;
}

// CHECK-LABEL: void k_visits(
// CHECK-NOT: barrier(
__global__ void visits(const int* edges, int* distances, int* queue, int* length, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    const int node = edges[i];
    if (distances[node] >= 0 || atomicCAS(&distances[node], -1, 1) != -1) continue;
    const int place = atomicAdd(length, 1);
    assert(place < count);
    queue[place] = node;
  }
}

// CHECK-LABEL: void k_searches(
// CHECK-NOT: barrier(
__global__ void searches(const volatile int* keys, int key) {
  int i = threadIdx.x;
  while (keys[i] != key) i += blockDim.x;
  printf("%d\n", i);
}

// CHECK-LABEL: void k_takes_lock(
// CHECK: barrier(
__global__ void takes_lock(int* lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
}
