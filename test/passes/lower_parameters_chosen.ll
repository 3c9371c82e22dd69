; RUN: %cocl --run-pass=lower-parameters %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; A field that a select or a phi may choose becomes an argument, and the other address is read only if it is chosen.
; The struct that a loop walks over stays in memory.
; CHECK: @kernel(
; CHECK-NOT: byval([16 x i8])
; CHECK-SAME: byval([40 x i8])
; CHECK: br i1
; CHECK: load i32
; CHECK: phi i32
define ptx_kernel void @kernel(ptr byval([4 x i32]) align 4 %fields, ptr byval([10 x i32]) align 4 %walked, ptr %out, i1 %flag) {
entry:
  %absent = icmp eq ptr %out, null
  %offset = select i1 %flag, i64 4, i64 8
  %second = getelementptr i8, ptr %fields, i64 %offset
  %selected = select i1 %absent, ptr %second, ptr %out
  br i1 %flag, label %other, label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %selected, %entry ], [ %fields, %other ]
  %next = getelementptr i8, ptr %chosen, i64 4
  %value = load i32, ptr %next
  br label %loop
loop:
  %at = phi ptr [ %walked, %join ], [ %after, %loop ]
  %element = load i32, ptr %at
  %after = getelementptr i8, ptr %at, i64 4
  store volatile i32 %element, ptr %out
  %found = icmp eq i32 %element, %value
  br i1 %found, label %end, label %loop
end:
  ret void
}
