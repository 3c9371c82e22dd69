; A product is fused only where contraction is allowed, and is hidden from a driver that would fuse the others.
; RUN: %cocl --profile=portable+contracts-across-statements --run-pass=fuse-multiply-adds %s | FileCheck %s
; RUN: %cocl --profile=portable --run-pass=fuse-multiply-adds %s | FileCheck %s --check-prefix=NO-QUIRK
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @contractible
; CHECK-NEXT: [[NEGATED:%.*]] = fneg float %a
; CHECK-NEXT: @llvm.fmuladd.f32(float [[NEGATED]], float %b, float %c)
define float @contractible(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %result = fsub contract float %c, %product
  ret float %result
}

; CHECK-LABEL: @rounded_twice
; CHECK-NEXT: mul.rn.f32
; CHECK-NEXT: fadd
; NO-QUIRK-LABEL: @rounded_twice
; NO-QUIRK-NEXT: fmul float %a, %b
; NO-QUIRK-NEXT: fadd
define float @rounded_twice(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %result = fadd contract float %product, %c
  ret float %result
}
