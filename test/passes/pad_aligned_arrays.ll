; A private array with an alignment above 64 bytes gets spare bytes, and starts at the first aligned one.
; RUN: %cocl --run-pass=pad-aligned-arrays %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @overaligned
; CHECK-NEXT: [[PADDED:%.*]] = alloca [272 x i8], align 16
; CHECK: and i64 %{{.*}}, 255
; CHECK: [[START:%.*]] = getelementptr {{.*}}ptr [[PADDED]]
; CHECK: @llvm.lifetime.start.p0(ptr [[PADDED]])
; CHECK: store i32 1, ptr [[START]]
define void @overaligned() {
  %array = alloca [8 x i32], align 256
  call void @llvm.lifetime.start.p0(ptr %array)
  store i32 1, ptr %array
  ret void
}

; CHECK-LABEL: @trusted
; CHECK-NEXT: %array = alloca [8 x i32], align 64
define void @trusted() {
  %array = alloca [8 x i32], align 64
  store i32 1, ptr %array
  ret void
}
