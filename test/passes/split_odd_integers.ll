; RUN: %cocl --run-pass=split-odd-integers %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @wraps_at_its_width
; CHECK: [[SUM:%.*]] = add i64
; CHECK-NEXT: and i64 [[SUM]], 8589934591
; CHECK-NOT: i33
; CHECK: ret i32
define i32 @wraps_at_its_width(i32 %a) {
  %wide = zext i32 %a to i33
  %sum = add i33 %wide, -1
  %half = lshr i33 %sum, 1
  %result = trunc i33 %half to i32
  ret i32 %result
}

; CHECK-LABEL: @three_bytes
; CHECK: load i16
; CHECK: load i8
; CHECK-NOT: load
; CHECK: store i16
; CHECK: store i8
define void @three_bytes(ptr %to, ptr %from) {
  %v = load i24, ptr %from, align 4
  store i24 %v, ptr %to, align 4
  ret void
}

; CHECK-LABEL: @high_product
; CHECK: builtin.MulHigh{{.*}}(i64 %a, i64 %b)
; CHECK-NOT: mul
; CHECK: ret i64
define i64 @high_product(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %product = mul i128 %x, %y
  %high = lshr i128 %product, 64
  %result = trunc i128 %high to i64
  ret i64 %result
}
