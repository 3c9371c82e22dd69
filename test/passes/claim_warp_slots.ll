; A kernel that reads its warp slot claims it at the start and releases it at the end. Other kernels claim nothing.
; RUN: %cocl --run-pass=claim-warp-slots %s | FileCheck %s
; RUN: sed 's/__cocl_first_warp_slot/other_function/' %s > %t.ll
; RUN: %cocl --run-pass=claim-warp-slots %t.ll | FileCheck %s --check-prefix=NO-READ
target triple = "nvptx64-nvidia-cuda"

; NO-READ-NOT: {{cmpxchg|atomicrmw|Barrier}}

; CHECK-LABEL: @kernel
; CHECK: cmpxchg
; CHECK: builtin.Barrier
; CHECK: [[SLOT:%.*]] = load i32, ptr addrspace(3) @warp_slots
; CHECK-NEXT: store i32 [[SLOT]], ptr %out
; CHECK: atomicrmw and
define ptx_kernel void @kernel(ptr %out) {
  %slot = call i32 @__cocl_first_warp_slot()
  store i32 %slot, ptr %out
  ret void
}

declare i32 @__cocl_first_warp_slot() memory(none)
