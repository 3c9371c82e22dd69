; A function whose address is taken gets an identity, and is kept if a call through a pointer could go to it.
; RUN: %cocl --run-pass=identify-functions %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @llvm.compiler.used = {{.*}} [ptr @gives_seven]
@table = addrspace(1) global [2 x ptr] [ptr @gives_seven, ptr @other_type]

; CHECK: @gives_seven() [[SEVEN:#[0-9]+]]
define internal i32 @gives_seven() {
  ret i32 7
}

; CHECK: @other_type() [[OTHER:#[0-9]+]]
define internal float @other_type() {
  ret float 1.0
}

; CHECK: @called_directly(ptr %f) {
define internal i32 @called_directly(ptr %f) {
  %v = call i32 %f()
  ret i32 %v
}

define ptx_kernel void @kernel(ptr %f) {
  call i32 @called_directly(ptr %f)
  ret void
}

; CHECK: attributes [[SEVEN]] = { "cocl.identity"=
; CHECK: attributes [[OTHER]] = { "cocl.identity"=
