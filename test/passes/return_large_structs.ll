; A struct of more than 2,048 bytes is returned through a pointer, and copied with memcpy.
; RUN: %cocl --run-pass=return-large-structs %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

%Large = type { [513 x i32] }
%Small = type { [512 x i32] }

; CHECK: define void @large(ptr [[FROM:%.*]], ptr [[RESULT:%.*]]) {
; CHECK-NEXT: @llvm.memcpy{{.*}} [[RESULT]], ptr align 4 [[FROM]], i64 2052,
; CHECK-NEXT: ret void
define %Large @large(ptr %from) {
  %value = load %Large, ptr %from
  ret %Large %value
}

; CHECK-LABEL: @caller
; CHECK-NEXT: [[TEMPORARY:%.*]] = alloca %Large
; CHECK-NEXT: call void @large(ptr %from, ptr [[TEMPORARY]])
; CHECK-NEXT: @llvm.memcpy{{.*}} %to, ptr align {{[0-9]+}} [[TEMPORARY]], i64 2052,
define void @caller(ptr %to, ptr %from) {
  %value = call %Large @large(ptr %from)
  store %Large %value, ptr %to
  ret void
}

; CHECK: define %Small @small(ptr %from)
define %Small @small(ptr %from) {
  %value = load %Small, ptr %from
  ret %Small %value
}
