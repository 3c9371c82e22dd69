; Only a pointer that the launch has aligned is said to be.
; RUN: %cocl --run-pass=align-pointers --launch=aligned=8 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr addrspace(1) "cocl.argument"="1 0 0" %first, i64 %firstOffset, ptr addrspace(1) align 16
; CHECK-NEXT: [[ALIGNED:%.*]] = and i64 %secondOffset, -16
; CHECK-NEXT: %first, i64 %firstOffset
; CHECK-NEXT: %second, i64 [[ALIGNED]]
define ptx_kernel void @kernel(ptr addrspace(1) "cocl.argument"="1 0 0" %first, i64 %firstOffset,
                               ptr addrspace(1) "cocl.argument"="1 8 0" %second, i64 %secondOffset) {
  %from = getelementptr i8, ptr addrspace(1) %first, i64 %firstOffset
  %to = getelementptr i8, ptr addrspace(1) %second, i64 %secondOffset
  ret void
}
