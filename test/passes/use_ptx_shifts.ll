; Where PTX may be printed, a 32-bit shift and its clamp become one instruction.
; RUN: %cocl --run-pass=use-ptx-shifts --profile=nvidia %s | FileCheck %s
; RUN: %cocl --run-pass=use-ptx-shifts %s | FileCheck %s --check-prefix=PORTABLE
target triple = "nvptx64-nvidia-cuda"

; PORTABLE-NOT: asm

; CHECK-LABEL: @left
; CHECK: [[RESULT:%.*]] = call i32 asm "shl.b32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %n)
; CHECK-NEXT: ret i32 [[RESULT]]
define i32 @left(i32 %a, i32 %n) {
  %fits = icmp ult i32 %n, 32
  %shifted = shl i32 %a, %n
  %result = select i1 %fits, i32 %shifted, i32 0
  ret i32 %result
}

; CHECK-LABEL: @keeps_sign
; CHECK: asm "shr.s32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %n)
define i32 @keeps_sign(i32 %a, i32 %n) {
  %amount = call i32 @llvm.umin.i32(i32 %n, i32 31)
  %result = ashr i32 %a, %amount
  ret i32 %result
}

; CHECK-LABEL: @other_limit
; CHECK-NOT: asm
define i32 @other_limit(i32 %a, i32 %n) {
  %fits = icmp ult i32 %n, 16
  %shifted = shl i32 %a, %n
  %result = select i1 %fits, i32 %shifted, i32 0
  ret i32 %result
}
