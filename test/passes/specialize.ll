; What the launches have in common becomes constant, except a divisor of zero.
; RUN: %cocl --run-pass=specialize --launch=grid=5x3+separate-memory+integer=8:42+integer=12:0 %s | FileCheck %s
; RUN: %cocl --run-pass=specialize %s | FileCheck %s --check-prefix=GENERAL
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr addrspace(1) noalias
; CHECK-NEXT: add i32 42, 3
; CHECK-NEXT: add i32 %unknown, 0
; CHECK-NEXT: udiv i32 %sum, %zero
; GENERAL-NOT: noalias
; GENERAL: add i32 %known, %rows
; GENERAL-NEXT: add i32 %unknown, %zero
define ptx_kernel void @kernel(ptr addrspace(1) "cocl.argument"="1 0 0" %buffer, i64 %offset,
                               i32 "cocl.argument"="11 8 4" %known, i32 "cocl.argument"="11 12 4" %zero,
                               i32 "cocl.argument"="11 16 4" %unknown) {
  %rows = call i32 @builtin.GroupCount.u32(i32 1)
  %sum = add i32 %known, %rows
  %same = add i32 %unknown, %zero
  %quotient = udiv i32 %sum, %zero
  ret void
}

declare i32 @builtin.GroupCount.u32(i32) memory(none)
