; Library functions and NVIDIA's intrinsics get their definitions from the target's library.
; RUN: %cocl --run-pass=link-library %s | FileCheck %s --check-prefixes=CHECK,PORTABLE
; RUN: %cocl --run-pass=link-library --profile=nvidia %s | FileCheck %s --check-prefixes=CHECK,NVIDIA
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel
; CHECK-NEXT: call i32 @cocl.llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK-NEXT: call void @__cocl_syncwarp(
; A later pass lowers this intrinsic.
; CHECK-NEXT: call i32 @llvm.ctpop.i32(
define ptx_kernel void @kernel(i32 %mask) {
  %index = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void @__cocl_syncwarp(i32 %mask)
  %count = call i32 @llvm.ctpop.i32(i32 %mask)
  ret void
}

; CHECK-DAG: call {{.*}}builtin.LocalId
; CHECK-DAG: define internal void @__cocl_syncwarp(
; PORTABLE-DAG: call i32 @__cocl_sync(
; NVIDIA-DAG: asm sideeffect "bar.warp.sync
declare void @__cocl_syncwarp(i32) convergent
