; RUN: %cocl --run-pass=hide-zeros --profile=portable+folds-zeros %s | FileCheck %s
; RUN: %cocl --run-pass=hide-zeros --profile=portable %s | FileCheck %s --check-prefix=OTHER
target triple = "nvptx64-nvidia-cuda"

; CHECK: builtin.UnknownZero
; CHECK: [[ZERO:%.*]] = bitcast i32 %{{.*}} to float
; CHECK-NEXT: fadd float %x, [[ZERO]]
; CHECK-NEXT: fmul float %sum, [[ZERO]]
; CHECK-NEXT: fcmp olt float %product, 0.0
; OTHER: fadd float %x, 0.0
define i1 @zeros(float %x) {
  %sum = fadd float %x, 0.0
  %product = fmul float %sum, 0.0
  %negative = fcmp olt float %product, 0.0
  ret i1 %negative
}
