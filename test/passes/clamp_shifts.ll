; A shift by the width or more shifts all the bits out, as on NVIDIA's hardware.
; RUN: %cocl --run-pass=clamp-shifts %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @left
; CHECK-NEXT: [[FITS:%.*]] = icmp ule i32 %n, 31
; CHECK-NEXT: [[SHIFTED:%.*]] = shl i32 %a, %n
; CHECK-NEXT: select i1 [[FITS]], i32 [[SHIFTED]], i32 0
define i32 @left(i32 %a, i32 %n) {
  %result = shl i32 %a, %n
  ret i32 %result
}

; CHECK-LABEL: @keeps_sign
; CHECK-NEXT: [[AMOUNT:%.*]] = call i64 @llvm.umin.i64(i64 %n, i64 63)
; CHECK-NEXT: ashr i64 %a, [[AMOUNT]]
define i64 @keeps_sign(i64 %a, i64 %n) {
  %result = ashr i64 %a, %n
  ret i64 %result
}

; CHECK-LABEL: @constant_amount
; CHECK-NEXT: %result = lshr i32 %a, 3
; CHECK-NEXT: ret i32 %result
define i32 @constant_amount(i32 %a) {
  %result = lshr i32 %a, 3
  ret i32 %result
}
