; A part reads its position from its place.
; RUN: %cocl --run-pass=make-part --launch=part=3 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: load i32, ptr @__cocl_place
; CHECK-NEXT: load i32, ptr getelementptr {{.*}}@__cocl_place, i64 16)
; CHECK-NEXT: load i32, ptr getelementptr {{.*}}@__cocl_place, i64 32)
; CHECK: "cocl.is-part"="3"
define ptx_kernel void @kernel() {
  %thread = call i32 @builtin.LocalId.u32(i32 0)
  %block = call i32 @builtin.GroupId.u32(i32 1)
  %blocks = call i32 @builtin.GroupCount.u32(i32 2)
  ret void
}

declare i32 @builtin.LocalId.u32(i32) memory(none)
declare i32 @builtin.GroupId.u32(i32) memory(none)
declare i32 @builtin.GroupCount.u32(i32) memory(none)
