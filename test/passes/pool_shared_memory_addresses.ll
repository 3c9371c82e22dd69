; A shared address in 32 bits becomes an offset into the pool, unless the target's own addresses are that short.
; RUN: %cocl --run-pass=pool-shared-memory %s | FileCheck %s
; RUN: %cocl --run-pass=pool-shared-memory --profile=portable+short-shared-addresses %s \
; RUN:   | FileCheck %s --check-prefix=SHORT
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[OFFSET:%.*]] = zext i32 %address to i64
; CHECK-NEXT: [[CELL:%.*]] = getelementptr i8, ptr addrspace(3) @__cocl_dynamic_shared, i64 [[OFFSET]]
; CHECK-NEXT: store i32 1, ptr addrspace(3) [[CELL]]
; SHORT: inttoptr i32 %address to ptr addrspace(3)
define ptx_kernel void @kernel(i32 %address) {
  %cell = inttoptr i32 %address to ptr addrspace(3)
  store i32 1, ptr addrspace(3) %cell
  ret void
}
