; A function's address becomes a number, and a call through a pointer compares with the numbers that it can hold.
; RUN: %cocl --run-pass=lower-indirect-calls %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; Only a function of the call's type can be its target.
; CHECK: @table = {{.*}} [ptr inttoptr (i64 [[SEVEN:[0-9]+]] to ptr), ptr inttoptr (i64 {{[0-9]+}} to ptr)]
@table = addrspace(1) externally_initialized global [2 x ptr] [ptr @gives_seven, ptr @other_type]

define internal i32 @gives_seven() {
  ret i32 7
}
define internal float @other_type() {
  ret float 1.0
}

; CHECK-LABEL: @kernel
; CHECK: icmp eq ptr %f, inttoptr (i64 [[SEVEN]] to ptr)
; CHECK-DAG: store i32 7
; CHECK-DAG: @__cocl_fault
define ptx_kernel void @kernel(ptr %f, ptr %out) {
  %v = call i32 %f()
  store i32 %v, ptr %out
  ret void
}
