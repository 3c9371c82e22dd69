; RUN: %cocl --run-pass=prepare-module %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @seen_by_host = addrspace(1) externally_initialized global
; CHECK-NOT: @unreachable
@seen_by_host = weak_odr addrspace(1) externally_initialized global i32 0
define void @unreachable() {
  ret void
}

; CHECK: define internal i32 @helper
; CHECK-NEXT: load i32, ptr %p, align 4{{$}}
define i32 @helper(ptr %p) {
  %v = load i32, ptr %p, !tbaa !0
  ret i32 %v
}

; CHECK: define ptx_kernel void @kernel
; CHECK: call void @llvm.sideeffect()
; CHECK-NEXT: store volatile
define weak_odr ptx_kernel void @kernel(ptr %p) {
  %v = call i32 @helper(ptr %p)
  store volatile i32 %v, ptr %p
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
