; A function receives the variables that it needs as arguments, and the kernel receives those of the runtime.
; RUN: %cocl --run-pass=pass-variables-down %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [8 x i32] undef
@__cocl_dynamic_shared = external addrspace(3) global [0 x i8], align 16

; CHECK: define internal void @writes(ptr addrspace(3) [[TILE:%.*]], ptr addrspace(3) [[DYNAMIC:%.*]]) {
; CHECK-NEXT: store i32 1, ptr addrspace(3) [[TILE]]
; CHECK-NEXT: store i32 2, ptr addrspace(3) [[DYNAMIC]]
define internal void @writes() {
  store i32 1, ptr addrspace(3) @tile
  store i32 2, ptr addrspace(3) @__cocl_dynamic_shared
  ret void
}

define internal void @needs_nothing() {
  ret void
}

; CHECK: @kernel(ptr addrspace(3) align 16 "cocl.argument"="7 0 0" [[GIVEN:%.*]]) {
; CHECK-NEXT: call void @writes(ptr addrspace(3) @tile, ptr addrspace(3) [[GIVEN]])
; CHECK-NEXT: call void @needs_nothing()
define ptx_kernel void @kernel() {
  call void @writes()
  call void @needs_nothing()
  ret void
}
