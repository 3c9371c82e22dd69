; What is recovered after the optimiser has run is optimised again.
; RUN: %cocl --run-pass=recover-inlined-pointers %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(ptr
; CHECK-NEXT: [[AT:%.*]] = getelementptr i8, ptr %0, i64 8
; CHECK-NEXT: store i32 2, ptr [[AT]]
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(i64 %out) "cocl.from-ptx" {
  %half = add i64 %out, 4
  %whole = add i64 %half, 4
  %first = inttoptr i64 %whole to ptr
  store i32 1, ptr %first
  %direct = add i64 %out, 8
  %second = inttoptr i64 %direct to ptr
  store i32 2, ptr %second
  ret void
}
