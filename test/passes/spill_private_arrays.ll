; RUN: %cocl --run-pass=spill-private-arrays --launch=block=48 %s | FileCheck %s
; RUN: %cocl --run-pass=spill-private-arrays --launch=block=48 --profile=portable+no-limits-private-memory %s \
; RUN:   | FileCheck %s --check-prefix=OTHER
target triple = "nvptx64-nvidia-cuda"

; CHECK: addrspace(3) global [48 x [4096 x i8]]
; CHECK: %small = alloca
; CHECK-NOT: alloca
; CHECK: builtin.LocalId
; OTHER: %large = alloca
define ptx_kernel void @kernel(i32 %index) {
  %small = alloca [16 x i32]
  %large = alloca [1024 x i32]
  %element = getelementptr i32, ptr %large, i32 %index
  store ptr %small, ptr %element
  ret void
}
