; Calls are inlined and folded, variadic ones too, and volatile accesses stay.
; RUN: %cocl --run-pass=optimize %s | FileCheck %s --implicit-check-not=@first_of
target triple = "nvptx64-nvidia-cuda"

define internal i32 @first_of(i32 %count, ...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %arguments = load ptr, ptr %list
  %first = load i32, ptr %arguments
  call void @llvm.va_end.p0(ptr %list)
  ret i32 %first
}

; CHECK-LABEL: @kernel
; CHECK-NEXT: store volatile i32 42, ptr %out
; CHECK-NEXT: store volatile i32 42, ptr %out
define ptx_kernel void @kernel(ptr %out) {
  %first = call i32 (i32, ...) @first_of(i32 1, i32 21)
  %doubled = add i32 %first, %first
  store volatile i32 %doubled, ptr %out
  store volatile i32 %doubled, ptr %out
  ret void
}
