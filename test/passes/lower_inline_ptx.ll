; Inline PTX becomes plain IR, and what cannot be lowered leaves a call for check-supported to report.
; RUN: %cocl --run-pass=lower-inline-ptx %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @differences
; CHECK-NOT: asm
; CHECK: = xor i32
; CHECK-NOT: asm
define i32 @differences(i32 %a, i32 %b) {
  %bits = call i32 asm "xor.b32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  ret i32 %bits
}

; CHECK-LABEL: @unknown_instruction
; CHECK: call {{.*}}@"cocl.unsupported:{{.*}}frobnicate
define void @unknown_instruction() {
  call void asm sideeffect "frobnicate;", ""()
  ret void
}

; CHECK-LABEL: @plain_call
; CHECK-NEXT: call i32 @differences(i32 1, i32 2)
define i32 @plain_call() {
  %bits = call i32 @differences(i32 1, i32 2)
  ret i32 %bits
}
