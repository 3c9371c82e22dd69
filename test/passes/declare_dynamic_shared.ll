; RUN: %cocl --run-pass=declare-dynamic-shared --launch=dynamic-shared=102400 %s | FileCheck %s
; RUN: %cocl --run-pass=declare-dynamic-shared %s | FileCheck %s --check-prefix=OPEN
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[ARRAY:@.*]] = internal addrspace(3) global [102400 x i8] poison, align 64
; CHECK: store i32 1, ptr addrspace(3) [[ARRAY]]
; OPEN: store i32 1, ptr addrspace(3) @__cocl_dynamic_shared
@__cocl_dynamic_shared = external addrspace(3) global [0 x i8], align 64

define ptx_kernel void @kernel() {
  store i32 1, ptr addrspace(3) @__cocl_dynamic_shared
  ret void
}
