; A guarded kernel returns at once if the fault word is set. Some drivers need a barrier where the two ways join.
; RUN: %cocl --run-pass=guard-kernel --launch=guarded --profile=portable+no-needs-barrier-at-joins %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,NO-QUIRK
; RUN: %cocl --run-pass=guard-kernel --launch=guarded --profile=portable+needs-barrier-at-joins %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,QUIRK
; RUN: %cocl --run-pass=guard-kernel %s | FileCheck %s --check-prefix=UNGUARDED
target triple = "nvptx64-nvidia-cuda"

; UNGUARDED: @kernel()

; CHECK: @kernel(ptr addrspace(1) "cocl.argument"="15 0 0" [[GUARD:%[0-9]+]], i64
; CHECK-NEXT: icmp ne ptr addrspace(1) [[GUARD]], null
; CHECK-NEXT: %array = alloca
; CHECK: [[FAULT:%.*]] = load i32
; CHECK-NEXT: [[FAILED:%.*]] = icmp ne i32 [[FAULT]], 0
; CHECK-NEXT: br i1 [[FAILED]], label %[[END:[0-9]+]], label %body
; CHECK: body:
; CHECK-NEXT: builtin.Barrier
; NO-QUIRK-NEXT: ret void
; QUIRK-NEXT: br label %[[END]]
; CHECK: {{^}}[[END]]:
; QUIRK-NEXT: builtin.Barrier
; CHECK-NEXT: ret void
define ptx_kernel void @kernel() {
body:
  %array = alloca [4 x i32]
  call void @builtin.Barrier.void()
  ret void
}

declare void @builtin.Barrier.void() convergent
