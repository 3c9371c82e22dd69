; Hints to the optimiser go, and one with a result leaves its argument. Other intrinsics stay.
; RUN: %cocl --run-pass=drop-hints %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @hinted
; CHECK-NEXT: alloca
; CHECK-NEXT: %count = call i32 @llvm.ctpop.i32(i32 %n)
; CHECK-NEXT: ret i32 %count
define i32 @hinted(i32 %n, i1 %holds) {
  %array = alloca [4 x i32]
  call void @llvm.lifetime.start.p0(ptr %array)
  call void @llvm.assume(i1 %holds)
  %likely = call i32 @llvm.expect.i32(i32 %n, i32 1)
  %count = call i32 @llvm.ctpop.i32(i32 %likely)
  %unchanging = call ptr @llvm.invariant.start.p0(i64 16, ptr %array)
  call void @llvm.invariant.end.p0(ptr %unchanging, i64 16, ptr %array)
  ret i32 %count
}
