; A variable becomes its offset in a segment, and a constant that has no offset goes into the kernel's own data.
; RUN: %cocl --run-pass=place-variables %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@counts = external addrspace(1) global [4 x i32] "cocl.writable-offset"="16"
@table = external addrspace(4) constant [2 x float] "cocl.constant-offset"="0"
@from_library = internal addrspace(1) constant float 3.0
@tile = internal addrspace(3) global [8 x i32] undef

; CHECK: load float, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__cocl_constant_data to ptr addrspace(4))
; CHECK: load float, ptr addrspace(1) @__cocl_kernel_data
; CHECK: store float %a, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__cocl_writable_data, i64 16)
; CHECK: store float %b, ptr addrspace(3) @tile
define ptx_kernel void @kernel() {
  %a = load float, ptr addrspace(4) @table
  %b = load float, ptr addrspace(1) @from_library
  store float %a, ptr addrspace(1) @counts
  store float %b, ptr addrspace(3) @tile
  ret void
}
