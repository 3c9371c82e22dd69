; Each step of an address adds one scaled 64-bit index, with the constant bytes last, and casts go through 64 bits.
; RUN: %cocl --run-pass=simplify-addresses %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @nested
; CHECK-NEXT: [[WIDE:%.*]] = sext i32 %row to i64
; CHECK-NEXT: [[ROW:%.*]] = getelementptr [36 x i8], ptr %p, i64 [[WIDE]]
; CHECK-NEXT: [[CELL:%.*]] = getelementptr [4 x i8], ptr [[ROW]], i64 %column
; CHECK-NEXT: getelementptr i8, ptr [[CELL]], i64 4
define ptr @nested(ptr %p, i32 %row, i64 %column) {
  %cell = getelementptr inbounds { i32, [8 x float] }, ptr %p, i32 %row, i32 1, i64 %column
  ret ptr %cell
}

; CHECK-LABEL: @one_step
; CHECK-NEXT: getelementptr inbounds [4 x i8], ptr %p, i64 %i
; CHECK-NEXT: ret ptr
define ptr @one_step(ptr %p, i64 %i) {
  %cell = getelementptr inbounds [4 x i8], ptr %p, i64 %i
  ret ptr %cell
}

; CHECK-LABEL: @low_bits
; CHECK-NEXT: [[BITS:%.*]] = ptrtoint ptr %p to i64
; CHECK-NEXT: trunc i64 [[BITS]] to i32
define i32 @low_bits(ptr %p) {
  %bits = ptrtoint ptr %p to i32
  ret i32 %bits
}
