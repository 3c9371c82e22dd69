; Static shared arrays move in front of the dynamic one only for a launch that spills, or a driver that would crash.
; RUN: %cocl --run-pass=pool-shared-memory --profile=portable+no-crashes-on-shared-addresses %s \
; RUN:   | FileCheck %s --check-prefix=SEPARATE
; RUN: %cocl --run-pass=pool-shared-memory --profile=portable+crashes-on-shared-addresses %s | FileCheck %s
; RUN: %cocl --run-pass=pool-shared-memory --profile=nvidia --launch=spills %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@first = internal addrspace(3) global [3 x i32] undef, align 4
@second = internal addrspace(3) global [8 x i32] undef, align 16
@__cocl_dynamic_shared = external addrspace(3) global [0 x i8], align 16

; CHECK: store i32 1, ptr addrspace(3) @__cocl_dynamic_shared
; CHECK: store i32 2, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @__cocl_dynamic_shared, i64 16)
; CHECK: store i32 3, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @__cocl_dynamic_shared, i64 48)
; SEPARATE: store i32 1, ptr addrspace(3) @first
; SEPARATE: store i32 2, ptr addrspace(3) @second
; SEPARATE: store i32 3, ptr addrspace(3) @__cocl_dynamic_shared
define ptx_kernel void @kernel() {
  store i32 1, ptr addrspace(3) @first
  store i32 2, ptr addrspace(3) @second
  store i32 3, ptr addrspace(3) @__cocl_dynamic_shared
  call void @takes_address(ptr addrspace(3) @first)
  ret void
}

declare void @takes_address(ptr addrspace(3))
