; RUN: %cocl --run-pass=lower-recursion %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: define i32 @sum(
; CHECK: call void @sum.recursive(i32 0
; CHECK-LABEL: define internal void @sum.recursive(
; CHECK: alloca [2048 x i8]
; CHECK-NOT: call {{.*}}@sum
; CHECK: ret void
define i32 @sum(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %step
base:
  ret i32 0
step:
  %less = sub i32 %n, 1
  %rest = call i32 @sum(i32 %less)
  %all = add i32 %rest, %n
  ret i32 %all
}
