; Integer intrinsics and divisions of more than 64 bits become plain arithmetic, or PTX where it has the instruction.
; RUN: %cocl --run-pass=lower-integer-intrinsics %s | FileCheck %s --check-prefixes=CHECK,PORTABLE
; RUN: %cocl --run-pass=lower-integer-intrinsics --profile=nvidia %s | FileCheck %s --check-prefixes=CHECK,NVIDIA
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @saturating_sum
; CHECK-NEXT: [[SUM:%.*]] = add i32 %a, %b
; CHECK-NEXT: [[WRAPPED:%.*]] = icmp ult i32 [[SUM]], %a
; CHECK-NEXT: select i1 [[WRAPPED]], i32 -1, i32 [[SUM]]
define i32 @saturating_sum(i32 %a, i32 %b) {
  %sum = call i32 @llvm.uadd.sat.i32(i32 %a, i32 %b)
  ret i32 %sum
}

; CHECK-LABEL: @funnel
; PORTABLE-NEXT: shl i32 %high, 5
; PORTABLE-NEXT: lshr i32 %low, 27
; PORTABLE-NEXT: or i32
; NVIDIA-NEXT: asm "shf.l.wrap.b32 {{.*}}(i32 %low, i32 %high, i32 5)
define i32 @funnel(i32 %high, i32 %low) {
  %shifted = call i32 @llvm.fshl.i32(i32 %high, i32 %low, i32 5)
  ret i32 %shifted
}

; The loop that replaces the division counts bits with an intrinsic, which must go too.
; CHECK-LABEL: @wide_division
; CHECK-NOT: {{= udiv|@llvm}}
; CHECK: builtin.CountLeadingZeros
; CHECK-NOT: {{= udiv|@llvm}}
; CHECK: ret i128
define i128 @wide_division(i128 %a, i128 %b) {
  %quotient = udiv i128 %a, %b
  ret i128 %quotient
}

; CHECK-LABEL: @native_division
; CHECK-NEXT: udiv i64 %a, %b
define i64 @native_division(i64 %a, i64 %b) {
  %quotient = udiv i64 %a, %b
  ret i64 %quotient
}
