; In a launch that spills, each work-group has its own slot of the shared buffer, and blockIdx counts from the strip.
; RUN: %cocl --run-pass=spill-shared-memory --launch=spills %s | FileCheck %s
; RUN: %cocl --run-pass=spill-shared-memory %s | FileCheck %s --check-prefix=LOCAL
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[OFFSET:%.*]] = mul i64
; CHECK-NEXT: [[SLOT:%.*]] = getelementptr i8, ptr addrspace(3) %shared, i64 [[OFFSET]]
; CHECK: load i64, {{.*}}@__cocl_launch_shape
; CHECK: [[BLOCK:%.*]] = add i64
; CHECK: [[ROWS:%.*]] = udiv i64 [[BLOCK]],
; CHECK: [[WIDE:%.*]] = urem i64 [[ROWS]],
; CHECK-NEXT: [[Y:%.*]] = trunc i64 [[WIDE]] to i32
; CHECK-NEXT: store i32 [[Y]], ptr addrspace(3) [[SLOT]]
; CHECK-NEXT: store i32 [[Y]], ptr addrspace(1) %out
; LOCAL: store i32 %y, ptr addrspace(3) %shared
define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(3) %shared) {
  %y = call i32 @builtin.GroupId.u32(i32 1)
  store i32 %y, ptr addrspace(3) %shared
  store i32 %y, ptr addrspace(1) %out
  ret void
}

declare i32 @builtin.GroupId.u32(i32) memory(none)
