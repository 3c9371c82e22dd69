; A read of a field of threadIdx becomes a special register. Other uses keep the variable, as a generic constant.
; RUN: %cocl --run-pass=lower-builtin-reads %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @threadIdx = external constant [3 x i32]
@threadIdx = external addrspace(1) global [3 x i32]

; CHECK-LABEL: @field
; CHECK-NEXT: call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
define i32 @field() {
  %z = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @threadIdx, i64 8)
  ret i32 %z
}

; CHECK-LABEL: @two_fields
; CHECK-NEXT: load i64, {{.*}}@threadIdx
define i64 @two_fields() {
  %both = load i64, ptr addrspace(1) @threadIdx, align 4
  ret i64 %both
}
