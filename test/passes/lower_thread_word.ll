; All functions of a thread share one word, which starts at zero. Only those that use it are inlined.
; RUN: %cocl --run-pass=lower-thread-word %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel
; CHECK-NEXT: store i32 0, ptr %before
; CHECK-NEXT: call void @unrelated(
; CHECK-NEXT: store i32 7, ptr %after
define ptx_kernel void @kernel(ptr %before, ptr %after) {
  %word = call ptr @__cocl_thread_word()
  %first = load i32, ptr %word
  store i32 %first, ptr %before
  call void @sets_word()
  call void @unrelated(ptr %after)
  %second = load i32, ptr %word
  store i32 %second, ptr %after
  ret void
}

define internal void @sets_word() {
  %word = call ptr @__cocl_thread_word()
  store i32 7, ptr %word
  ret void
}

define internal void @unrelated(ptr %out) {
  store volatile i32 1, ptr %out
  ret void
}

declare ptr @__cocl_thread_word() memory(none)
