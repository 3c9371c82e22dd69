; RUN: %cocl --run-pass=mark-implicit-sync %s | FileCheck %s
; RUN: %cocl --run-pass=mark-implicit-sync --profile=nvidia %s | FileCheck %s --check-prefix=NVIDIA
target triple = "nvptx64-nvidia-cuda"

; NVIDIA-NOT: __cocl_sync
@tile = internal addrspace(3) global [64 x i32] undef

; CHECK-LABEL: @lockstep
; CHECK-NEXT: load volatile
; CHECK-NEXT: @__cocl_sync(i32 [[CONVERGE:[0-9]+]],
; CHECK-NEXT: store volatile i32 %v, ptr addrspace(3)
; CHECK-NEXT: @__cocl_sync(i32 [[CONVERGE]],
; CHECK-NEXT: store volatile i32 %v, ptr %global
; CHECK-NEXT: ret void
define ptx_kernel void @lockstep(ptr %global) {
  %v = load volatile i32, ptr addrspace(3) @tile
  store volatile i32 %v, ptr addrspace(3) @tile
  store volatile i32 %v, ptr %global
  ret void
}
