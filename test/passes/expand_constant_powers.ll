; A small constant power becomes products, as far as CUDA's bound for its type allows.
; RUN: %cocl --run-pass=expand-constant-powers %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @cube
; CHECK-NEXT: [[SQUARE:%.*]] = fmul double %x, %x
; CHECK-NEXT: [[CUBE:%.*]] = fmul double [[SQUARE]], %x
; CHECK-NEXT: ret double [[CUBE]]
define double @cube(double %x) {
  %power = call double @llvm.pow.f64(double %x, double 3.0)
  ret double %power
}

; CHECK-LABEL: @fifth
; CHECK-COUNT-3: fmul float
; CHECK: call double @llvm.pow.f64(double %wide, double 5.0
define double @fifth(float %x) {
  %power = call float @llvm.pow.f32(float %x, float 5.0)
  %wide = fpext float %power to double
  %again = call double @llvm.pow.f64(double %wide, double 5.0)
  ret double %again
}

; CHECK-LABEL: @with_root
; CHECK-NEXT: call float @llvm.sqrt.f32(float %x)
; CHECK-NOT: @llvm.pow
; CHECK: ret float
define float @with_root(float %x) {
  %power = call float @llvm.pow.f32(float %x, float 1.5)
  ret float %power
}
