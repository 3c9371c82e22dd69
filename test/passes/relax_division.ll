; -prec-div=false and -prec-sqrt=false each relax their own operation, and only on floats.
; RUN: %cocl --run-pass=relax-division -prec-div=false %s | FileCheck %s --check-prefixes=CHECK,FAST-DIV,EXACT-SQRT
; RUN: %cocl --run-pass=relax-division -prec-sqrt=false %s | FileCheck %s --check-prefixes=CHECK,EXACT-DIV,FAST-SQRT
; RUN: %cocl --run-pass=relax-division %s | FileCheck %s --check-prefixes=CHECK,EXACT-DIV,EXACT-SQRT
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @floats
; FAST-DIV-NEXT: fdiv arcp afn float
; EXACT-DIV-NEXT: fdiv float
; FAST-SQRT-NEXT: call afn float @llvm.sqrt
; EXACT-SQRT-NEXT: call float @llvm.sqrt
define float @floats(float %a, float %b) {
  %quotient = fdiv float %a, %b
  %root = call float @llvm.sqrt.f32(float %quotient)
  ret float %root
}

; CHECK-LABEL: @doubles
; CHECK-NEXT: fdiv double
; CHECK-NEXT: call double @llvm.sqrt
define double @doubles(double %a, double %b) {
  %quotient = fdiv double %a, %b
  %root = call double @llvm.sqrt.f64(double %quotient)
  ret double %root
}
