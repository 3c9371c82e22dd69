; A function's own parameter may lead anywhere, so its additions stay. watched_sums.cu has the kernels.
; RUN: %cocl --run-pass=lower-parameters,resolve-address-spaces %s > %t.ll
; RUN: %cocl --run-pass=accumulate-by-exchange --profile=portable %t.ll | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @helper
; CHECK-NEXT: atomicrmw fadd
define internal void @helper(ptr %p) {
  atomicrmw fadd ptr %p, double 2.0 monotonic
  ret void
}

; CHECK-LABEL: @kernel
; CHECK: [[HELD:%.*]] = phi double [ 1.0
; CHECK-NEXT: [[TAKEN:%.*]] = atomicrmw xchg ptr addrspace(1) [[SUM:%.*]], i64 -9223372036854775808
; CHECK: fadd double {{.*}}, [[HELD]]
; CHECK: [[FOUND:%.*]] = atomicrmw xchg ptr addrspace(1) [[SUM]], i64 %
; CHECK: icmp eq i64 [[FOUND]], -9223372036854775808
define ptx_kernel void @kernel(ptr %sum) {
  atomicrmw fadd ptr %sum, double 1.0 monotonic
  call void @helper(ptr %sum)
  ret void
}
