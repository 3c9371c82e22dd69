; A printf call passes the size of its packed arguments, and a mask of the 8-byte words that hold pointers.
; RUN: %cocl --run-pass=describe-print-arguments %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

%printf_args = type { i32, ptr, i32 }

; CHECK-LABEL: @packed_by_clang
; CHECK: @__cocl_printf(ptr %format, ptr %arguments, i32 20, i64 2)
define i32 @packed_by_clang(ptr %format) {
  %arguments = alloca %printf_args
  %count = call i32 @vprintf(ptr %format, ptr %arguments)
  ret i32 %count
}

; CHECK-LABEL: @own_buffer
; CHECK: call i32 @vprintf(ptr %format, ptr %arguments)
define i32 @own_buffer(ptr %format) {
  %arguments = alloca { i32, ptr, i32 }
  %count = call i32 @vprintf(ptr %format, ptr %arguments)
  ret i32 %count
}

declare i32 @vprintf(ptr, ptr)
