; RUN: %cocl --run-pass=lower-copies %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @halves
; CHECK: load i32, ptr %from, align 16
; CHECK: load i16
; CHECK: store i32 %{{.*}}, ptr %to, align 2
; CHECK: store i16
define void @halves(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %to, ptr align 16 %from, i64 6, i1 false)
  ret void
}

; CHECK-LABEL: @widest_first
; CHECK: store <4 x i32> splat (i32 16843009)
; CHECK: store i32 16843009
; CHECK: store i8 1
define void @widest_first(ptr %to) {
  call void @llvm.memset.p0.i64(ptr align 16 %to, i8 1, i64 21, i1 false)
  ret void
}

; CHECK-LABEL: @either_direction
; CHECK: icmp ule ptr %to, %from
; CHECK-NOT: call
; CHECK: ret void
define void @either_direction(ptr %to, ptr %from, i64 %bytes) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  ret void
}
