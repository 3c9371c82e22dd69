; RUN: %cocl --run-pass=lower-parameters %s | FileCheck %s
; RUN: %cocl --run-pass=lower-parameters --profile=nvidia %s | FileCheck %s --check-prefix=NVIDIA
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr addrspace(1) noalias "cocl.argument"="2 0 0" %0, i64 %1)
; NVIDIA: ptr byval([2000 x i8])
define ptx_kernel void @kernel(ptr byval([500 x i32]) align 4 %table, i64 %i, ptr %out) {
  %element = getelementptr i32, ptr %table, i64 %i
  %value = load i32, ptr %element
  store i32 %value, ptr %out
  ret void
}
