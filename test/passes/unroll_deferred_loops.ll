; The optimiser leaves a long loop with `#pragma unroll` to the launch, which unrolls it unless it is for a CPU.
; RUN: %cocl --run-pass=optimize %s -o %t.ll
; RUN: FileCheck %s --check-prefix=ROLLED < %t.ll
; RUN: %cocl --run-pass=unroll-deferred-loops --profile=warps %t.ll | FileCheck %s --check-prefix=ROLLED
; RUN: %cocl --run-pass=unroll-deferred-loops --profile=nvidia %t.ll | FileCheck %s --check-prefix=UNROLLED
target triple = "nvptx64-nvidia-cuda"

; ROLLED-LABEL: @long(
; ROLLED: br i1
; UNROLLED-LABEL: @long(
; UNROLLED-NOT: br i1
; UNROLLED: store volatile i32 299
define ptx_kernel void @long(ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %out
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 300
  br i1 %again, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; ROLLED-LABEL: @short(
; ROLLED-NOT: br i1
; ROLLED: store volatile i32 99
define ptx_kernel void @short(ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %out
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 100
  br i1 %again, label %loop, label %end, !llvm.loop !1
end:
  ret void
}

; The loop around it has no hint, and would be too long to unroll.
; ROLLED-LABEL: @nested(
; ROLLED: store volatile
; ROLLED-NOT: store volatile
; UNROLLED-LABEL: @nested(
; UNROLLED: store volatile i32 299
; UNROLLED-NOT: store volatile
define ptx_kernel void @nested(ptr %out) {
entry:
  br label %outer
outer:
  %round = phi i32 [ 0, %entry ], [ %later, %latch ]
  br label %loop
loop:
  %i = phi i32 [ 0, %outer ], [ %next, %loop ]
  store volatile i32 %i, ptr %out
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 300
  br i1 %again, label %loop, label %latch, !llvm.loop !3
latch:
  %later = add i32 %round, 1
  %more = icmp ult i32 %later, 4
  br i1 %more, label %outer, label %end
end:
  ret void
}

!0 = distinct !{!0, !2}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.enable"}
!3 = distinct !{!3, !2}
