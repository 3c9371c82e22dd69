; RUN: not %cocl --run-pass=verify-subset %s 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: in pass verify-subset {{.*}} OpenCL C has no such type: %wide = zext i32 %a to i33
define void @odd(i32 %a) {
  %wide = zext i32 %a to i33
  ret void
}
