; RUN: %cocl --run-pass=lower-matrices --profile=khronos --launch=block=32 %s | FileCheck %s
; RUN: %cocl --run-pass=lower-matrices --profile=cpu --launch=block=32 %s | FileCheck %s --check-prefix=CPU
; RUN: %cocl --run-pass=lower-matrices --profile=warps %s | FileCheck %s --check-prefix=WARPS
target triple = "nvptx64-nvidia-cuda"

; An accumulator of 16 x 16 floats is loaded by rows and stored by columns: eight elements for each lane, between waits.
; CHECK: call i32 @__cocl_sync(i32 7,
; CHECK-COUNT-8: load i32
; CHECK: call i32 @__cocl_sync(i32 7,
; CHECK-COUNT-8: store i32
; CHECK-NOT: __cocl_matrix
; CPU: call void @__cocl_matrix_load
; WARPS: whole_warp{{.*}}(ptr @__cocl_load_matrix
; WARPS: whole_warp{{.*}}(ptr @__cocl_store_matrix
define ptx_kernel void @kernel(ptr %from, ptr %to) {
  %fragment = alloca [8 x i32]
  call void @__cocl_matrix_load(ptr %fragment, ptr %from, i32 16, i32 0, i32 2, i32 129, i32 16, i32 16, i32 16)
  call void @__cocl_matrix_store(ptr %fragment, ptr %to, i32 16, i32 1, i32 2, i32 129, i32 16, i32 16, i32 16)
  ret void
}

declare void @__cocl_matrix_load(ptr, ptr, i32, i32, i32, i32, i32, i32, i32) convergent
declare void @__cocl_matrix_store(ptr, ptr, i32, i32, i32, i32, i32, i32, i32) convergent
