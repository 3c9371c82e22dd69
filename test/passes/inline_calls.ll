; Small library functions are inlined, and the user's own only if a pass has demanded it.
; RUN: %cocl --run-pass=inline-calls %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel
; CHECK-NEXT: store volatile i32 1
; CHECK-NEXT: call void @library_noinline(
; CHECK-NEXT: call void @users(
; CHECK-NEXT: store volatile i32 4
define ptx_kernel void @kernel(ptr %out) {
  call void @library(ptr %out)
  call void @library_noinline(ptr %out)
  call void @users(ptr %out)
  call void @demanded(ptr %out)
  ret void
}

define internal void @library(ptr %out) "cocl.library" {
  store volatile i32 1, ptr %out
  ret void
}

define internal void @library_noinline(ptr %out) noinline "cocl.library" {
  store volatile i32 2, ptr %out
  ret void
}

define internal void @users(ptr %out) {
  store volatile i32 3, ptr %out
  ret void
}

define internal void @demanded(ptr %out) noinline "cocl.must-inline" {
  store volatile i32 4, ptr %out
  ret void
}
