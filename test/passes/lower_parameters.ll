; RUN: %cocl --run-pass=lower-parameters %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; The struct dissolves into the two fields that are read: a pointer at offset 16 and an int at offset 8.
; CHECK: @kernel(ptr addrspace(1) "cocl.argument"="1 16 0" %0, i64 %1, i32 "cocl.argument"="11 8 4" %2,
; CHECK-SAME: i8 "cocl.argument"="11 0 1" %3, ptr byval([40 x i8]) align 4 "cocl.argument"="0 24 40" %4)
define ptx_kernel void @kernel(i1 %flag, ptr byval({ i32, i32, ptr }) align 8 %fields, ptr byval([10 x i32]) align 4 %indexed, i64 %unused) {
  %at = getelementptr i8, ptr %fields, i64 8
  %out = load ptr, ptr %at
  %index = load i32, ptr %fields
  %element = getelementptr i32, ptr %indexed, i32 %index
  %value = load i32, ptr %element
  %chosen = select i1 %flag, i32 %value, i32 0
  store i32 %chosen, ptr %out
  ret void
}
