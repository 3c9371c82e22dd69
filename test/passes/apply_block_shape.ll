; blockDim is the work-group's size, unless the block is fixed, runs as a row, or is looped over by one work-item.
; RUN: %cocl --run-pass=apply-block-shape --launch=block=64x4 %s | FileCheck %s --check-prefix=GENERAL
; RUN: %cocl --run-pass=apply-block-shape --launch=block=64x4+fixes-block %s | FileCheck %s --check-prefix=FIXED
; RUN: %cocl --run-pass=apply-block-shape --launch=block=1x4x2+flattens-block %s | FileCheck %s --check-prefix=ROW
; RUN: sed 's/nounwind/"cocl.thread-bytes"="0"/' %s > %t.ll
; RUN: %cocl --run-pass=apply-block-shape %t.ll | FileCheck %s --check-prefix=LOOPED
target triple = "nvptx64-nvidia-cuda"

; GENERAL: store i32 %height,
; GENERAL: store i32 %y,

; FIXED: store i32 4,
; FIXED: store i32 %y,

; ROW: store i32 4,
; ROW-NEXT: [[RANK:%.*]] = call {{.*}}builtin.LocalId{{.*}}(i32 0)
; ROW-NEXT: [[Y:%.*]] = urem i32 [[RANK]], 4
; ROW-NEXT: store i32 [[Y]],

; LOOPED: [[WIDE:%.*]] = load i64, {{.*}}@__cocl_launch_shape
; LOOPED-NEXT: [[HEIGHT:%.*]] = trunc i64 [[WIDE]] to i32
; LOOPED-NEXT: store i32 [[HEIGHT]],
define ptx_kernel void @kernel(ptr addrspace(1) %out) nounwind {
  %height = call i32 @builtin.LocalSize.u32(i32 1)
  store i32 %height, ptr addrspace(1) %out
  %y = call i32 @builtin.LocalId.u32(i32 1)
  store i32 %y, ptr addrspace(1) %out
  ret void
}

declare i32 @builtin.LocalSize.u32(i32) memory(none)
declare i32 @builtin.LocalId.u32(i32) memory(none)
