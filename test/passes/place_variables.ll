; RUN: %cocl --run-pass=merge-dynamic-shared,lay-out-variables,place-variables %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@first = addrspace(1) externally_initialized global i8 1
@second = addrspace(1) externally_initialized global [4 x i32] zeroinitializer
@table = addrspace(4) externally_initialized constant [2 x float] [float 1.0, float 2.0]
@dynamic = external addrspace(3) global [0 x i32]

; CHECK: load float, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__cocl_constant_data to ptr addrspace(4))
; CHECK: store float %v, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__cocl_writable_data, i64 16)
; CHECK: store float %v, ptr addrspace(3) @__cocl_dynamic_shared
define ptx_kernel void @kernel() {
  %v = load float, ptr addrspace(4) @table
  store float %v, ptr addrspace(1) @second
  store float %v, ptr addrspace(3) @dynamic
  ret void
}
