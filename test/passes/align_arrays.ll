; An array is aligned for the widest access that fits it, and its loads and stores say so.
; RUN: %cocl --run-pass=align-arrays %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @tile = {{.*}} align 16
; CHECK: @three_shorts = {{.*}} align 4
; CHECK: @overaligned = {{.*}} align 64
; CHECK: @__cocl_dynamic_shared = {{.*}} align 1024
; CHECK: @in_global_memory = {{.*}} align 2
@tile = internal addrspace(3) global [64 x i16] undef, align 2
@three_shorts = internal addrspace(3) global [3 x i16] undef, align 2
@overaligned = internal addrspace(3) global [64 x i16] undef, align 64
@__cocl_dynamic_shared = external addrspace(3) global [0 x i8], align 4
@in_global_memory = external addrspace(1) global [64 x i16], align 2

; CHECK: alloca [16 x i16], align 16
; CHECK: load <4 x i32>, ptr addrspace(3) @tile, align 16
; CHECK: store <4 x i32> %v, ptr %array, align 16
define ptx_kernel void @kernel() "cocl.dynamic-shared-alignment"="1024" {
  %array = alloca [16 x i16], align 2
  %v = load <4 x i32>, ptr addrspace(3) @tile, align 2
  store <4 x i32> %v, ptr %array, align 2
  ret void
}
