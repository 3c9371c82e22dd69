; In a kernel with a barrier, a case takes the place of an unreachable default.
; RUN: %cocl --run-pass=drop-unreachable-defaults --profile=portable+needs-barrier-at-joins %s | FileCheck %s
; RUN: %cocl --run-pass=drop-unreachable-defaults --profile=portable+no-needs-barrier-at-joins %s \
; RUN:   | FileCheck %s --check-prefix=NO-QUIRK
target triple = "nvptx64-nvidia-cuda"

; NO-QUIRK: switch i32 %way, label %never

; CHECK: switch i32 %way, label %first [
; CHECK-NEXT: i32 1, label %end
; CHECK-NEXT: ]
; CHECK-NOT: {{^ *}}unreachable
; CHECK: ret void
define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %way) {
entry:
  switch i32 %way, label %never [
    i32 0, label %first
    i32 1, label %end
  ]
never:
  unreachable
first:
  br label %end
end:
  %value = phi i32 [ 5, %entry ], [ 7, %first ]
  call void @builtin.Barrier.void()
  store i32 %value, ptr addrspace(1) %out
  ret void
}

declare void @builtin.Barrier.void()
