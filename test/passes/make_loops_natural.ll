; RUN: %cocl --run-pass=make-loops-natural %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %cocl --run-pass=verify-subset %t.ll
target triple = "nvptx64-nvidia-cuda"

; A switch enters the cycle at two blocks, one of them twice. verify-subset refuses any cycle that still has several.
; CHECK-LABEL: @two_entries
; CHECK: switch i32 %n
; CHECK: switch i32
define i32 @two_entries(i32 %n) {
start:
  switch i32 %n, label %first [ i32 1, label %second
                                i32 2, label %second ]
first:
  %a = phi i32 [ %n, %start ], [ %tripled, %second ]
  %next = add i32 %a, 1
  br label %second
second:
  %b = phi i32 [ 7, %start ], [ 7, %start ], [ %next, %first ]
  %tripled = mul i32 %b, 3
  %again = icmp ult i32 %tripled, 1000
  br i1 %again, label %first, label %end
end:
  ret i32 %tripled
}
