; All extern __shared__ arrays become one, and only a kernel that uses a highly aligned one asks for that alignment.
; RUN: %cocl --run-pass=merge-dynamic-shared %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@words = external addrspace(3) global [0 x i32], align 4
@tiles = external addrspace(3) global [0 x i32], align 1024
@fixed = internal addrspace(3) global [8 x i32] undef

; CHECK: @plain() {
; CHECK-NEXT: store i32 1, ptr addrspace(3) @__cocl_dynamic_shared
; CHECK-NEXT: store i32 2, ptr addrspace(3) @fixed
define ptx_kernel void @plain() {
  store i32 1, ptr addrspace(3) @words
  store i32 2, ptr addrspace(3) @fixed
  ret void
}

; CHECK: @aligned() [[ALIGNED:#[0-9]+]]
; CHECK-NEXT: store i32 3, ptr addrspace(3) @__cocl_dynamic_shared
; CHECK: attributes [[ALIGNED]] = { "cocl.dynamic-shared-alignment"="1024" }
define ptx_kernel void @aligned() {
  store i32 3, ptr addrspace(3) @tiles
  ret void
}
