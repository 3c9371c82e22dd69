; A counter that is used after its loop starts at a value of the thread's own. Other counters stay as they are.
; RUN: %cocl --run-pass=separate-loop-counters --profile=portable+shares-loop-counters %s | FileCheck %s
; RUN: %cocl --run-pass=separate-loop-counters --profile=portable+no-shares-loop-counters %s \
; RUN:   | FileCheck %s --check-prefix=NO-QUIRK
target triple = "nvptx64-nvidia-cuda"

; NO-QUIRK-NOT: LocalId

; CHECK: LocalId
; CHECK: %kept = phi i32 [ %{{.*}}, %entry ]
; CHECK-NEXT: %dropped = phi i32 [ 0, %entry ]
define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %limit) {
entry:
  br label %loop
loop:
  %kept = phi i32 [ 0, %entry ], [ %next, %loop ]
  %dropped = phi i32 [ 0, %entry ], [ %further, %loop ]
  %next = add i32 %kept, 1
  %further = add i32 %dropped, 3
  %again = icmp ult i32 %further, %limit
  br i1 %again, label %loop, label %end
end:
  call void @builtin.Barrier.void()
  store i32 %next, ptr addrspace(1) %out
  ret void
}

declare void @builtin.Barrier.void()
