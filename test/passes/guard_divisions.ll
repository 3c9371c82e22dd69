; Where a division by zero or one that overflows would trap, it divides by one instead.
; RUN: %cocl --run-pass=guard-divisions --profile=portable+traps-on-division %s | FileCheck %s
; RUN: %cocl --run-pass=guard-divisions --profile=portable+no-traps-on-division %s \
; RUN:   | FileCheck %s --check-prefix=NO-QUIRK
target triple = "nvptx64-nvidia-cuda"

; NO-QUIRK-NOT: select

; CHECK-LABEL: @unsigned
; CHECK-NEXT: [[IS_ZERO:%.*]] = icmp eq i32 %b, 0
; CHECK-NEXT: [[DIVISOR:%.*]] = select i1 [[IS_ZERO]], i32 1, i32 %b
; CHECK-NEXT: urem i32 %a, [[DIVISOR]]
define i32 @unsigned(i32 %a, i32 %b) {
  %rest = urem i32 %a, %b
  ret i32 %rest
}

; CHECK-LABEL: @signed
; CHECK-DAG: [[IS_ZERO:%.*]] = icmp eq i32 %b, 0
; CHECK-DAG: [[IS_LEAST:%.*]] = icmp eq i32 %a, -2147483648
; CHECK-DAG: [[NEGATES:%.*]] = icmp eq i32 %b, -1
; CHECK: [[OVERFLOWS:%.*]] = and i1 [[NEGATES]], [[IS_LEAST]]
; CHECK-NEXT: [[TRAPS:%.*]] = or i1 [[IS_ZERO]], [[OVERFLOWS]]
; CHECK-NEXT: [[DIVISOR:%.*]] = select i1 [[TRAPS]], i32 1, i32 %b
; CHECK-NEXT: sdiv i32 %a, [[DIVISOR]]
define i32 @signed(i32 %a, i32 %b) {
  %quotient = sdiv i32 %a, %b
  ret i32 %quotient
}

; CHECK-LABEL: @safe_divisor
; CHECK-NEXT: sdiv i32 %a, 7
define i32 @safe_divisor(i32 %a) {
  %quotient = sdiv i32 %a, 7
  ret i32 %quotient
}
