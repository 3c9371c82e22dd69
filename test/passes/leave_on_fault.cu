// In a kernel that can fault, a waiting loop reads the fault. The NVIDIA profile has no other volatile read here.
// RUN: %cocl --emit=opencl --profile=nvidia %s | FileCheck %s

// CHECK-LABEL: void k_may_trap(
// CHECK: for (;;)
// CHECK: = *(volatile
extern "C" __global__ void may_trap(int* lock, int* count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  if (++*count > 9) __trap();
  atomicExch(lock, 0);
}

// CHECK-LABEL: void k_waits_in_ptx(
// CHECK: ld.acquire
// CHECK: = *(volatile
extern "C" __global__ void waits_in_ptx(int* flag) {
  if (blockIdx.x == 9) __trap();
  // NOLINTNEXTLINE(bugprone-infinite-loop): the asm statement writes the variable
  for (int seen = 0; seen == 0;) asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(seen) : "l"(flag) : "memory");
}

// CHECK-LABEL: void k_never_faults(
// CHECK-NOT: = *(volatile
extern "C" __global__ void never_faults(int* lock, int* count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  ++*count;
  atomicExch(lock, 0);
}
