; Only what the target lacks is emulated.
; RUN: %cocl --run-pass=emulate-arithmetic --profile=portable+exact-divide %s \
; RUN:   | FileCheck %s --implicit-check-not=emulated
; RUN: %cocl --run-pass=emulate-arithmetic --profile=portable+no-exact-divide+soft-double %s \
; RUN:   | FileCheck %s --check-prefix=DOUBLE --implicit-check-not='call {{.*}}@llvm.'
; RUN: %cocl --run-pass=emulate-arithmetic --profile=portable+no-exact-divide+soft-fma %s \
; RUN:   | FileCheck %s --check-prefix=FMA --implicit-check-not='call {{.*}}builtin.Fma'
; RUN: %cocl --run-pass=emulate-arithmetic --profile=portable+soft-subnormals %s | FileCheck %s --check-prefix=TINY
target triple = "nvptx64-nvidia-cuda"

declare float @builtin.Fma.f32(float, float, float)
declare double @builtin.Fma.f64(double, double, double)
declare float @builtin.Sqrt.f32(float)

; CHECK-LABEL: @floats
; CHECK-NEXT: fdiv float %a, %b
; DOUBLE-LABEL: @floats
; DOUBLE-NEXT: call float @emulated.divide_by_fma.f32(float %a, float %b)
; DOUBLE-NEXT: call float @emulated.sqrt_by_fma.f32
; DOUBLE-NEXT: call float @builtin.Fma.f32
; FMA-LABEL: @floats
; FMA: call i32 @emulated.divide_by_remainder.f32
; FMA: call i32 @emulated.sqrt_by_remainder.f32
; FMA: call i32 @emulated.fma.f32
define float @floats(float %a, float %b) {
  %quotient = fdiv float %a, %b
  %root = call float @builtin.Sqrt.f32(float %quotient)
  %sum = call float @builtin.Fma.f32(float %root, float %a, float %b)
  ret float %sum
}

; DOUBLE-LABEL: @doubles
; DOUBLE: call i64 @emulated.from_f32.f64
; DOUBLE: call i64 @emulated.fma.f64
; DOUBLE: xor i64 {{.*}}, -9223372036854775808
; DOUBLE: call i64 @emulated.add.f64
; DOUBLE: [[LESS:%.*]] = call i1 @emulated.less.f64
; DOUBLE-NEXT: xor i1 [[LESS]], true
; FMA-LABEL: @doubles
; FMA-NEXT: fpext
; FMA: call i64 @emulated.fma.f64
; FMA: fsub double
define i1 @doubles(float %a, double %b) {
  %wide = fpext float %a to double
  %sum = call double @builtin.Fma.f64(double %wide, double %b, double %b)
  %difference = fsub double %sum, %b
  %holds = fcmp uge double %difference, %b
  ret i1 %holds
}

; TINY-LABEL: @subnormals
; TINY: call i32 @emulated.add.f32
; TINY: call i64 @emulated.from_f32.f64
; TINY: call i1 @emulated.less.f64
define i1 @subnormals(float %a, float %b) {
  %sum = fadd float %a, %b
  %holds = fcmp olt float %sum, %b
  ret i1 %holds
}
