; Conversion gives CUDA's results, in the cheapest way that the target has.
; RUN: %cocl --run-pass=lower-float-operations --profile=portable %s | FileCheck %s --check-prefixes=CHECK,CLAMPED
; RUN: %cocl --run-pass=lower-float-operations --profile=portable+saturating-casts %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,NATIVE
; RUN: %cocl --run-pass=lower-float-operations --profile=intel-dg2 %s | FileCheck %s --check-prefix=LIBRARY
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @to_integer
; CHECK-NEXT: fptosi float %a to i32
; CLAMPED: select {{.*}} i32 2147483647,
; CLAMPED: select {{.*}} i32 -2147483648,
; CLAMPED: [[IS_NAN:%.*]] = fcmp uno float %a, %a
; CLAMPED-NEXT: select i1 [[IS_NAN]], i32 0,
; NATIVE-NEXT: ret i32
; LIBRARY-LABEL: @to_integer
; LIBRARY-NEXT: convert_int_sat{{.*}}(float %a)
; LIBRARY-NEXT: ret i32
define i32 @to_integer(float %a) {
  %integer = fptosi float %a to i32
  ret i32 %integer
}

; CHECK-LABEL: @on_any_target
; CHECK-NEXT: builtin.NativeDivide{{.*}}(float %a, float %b)
; CHECK-NEXT: builtin.Floor
; CHECK-NEXT: fadd float
define float @on_any_target(float %a, float %b) {
  %quotient = fdiv afn float %a, %b
  %whole = call float @llvm.floor.f32(float %quotient)
  %sum = fadd float %whole, %a
  ret float %sum
}
