; A small library function is optimised with its caller. A large one and an emulated warp operation stay calls.
; RUN: %cocl --run-pass=inline-library %s | FileCheck %s --check-prefixes=CHECK,EMULATED
; RUN: %cocl --run-pass=inline-library --profile=nvidia %s | FileCheck %s --check-prefixes=CHECK,NATIVE
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel
; EMULATED-NEXT: store i32 42, ptr %product
; CHECK: call float @tgammaf(float %x)
; EMULATED: call void @__cocl_syncwarp(i32 -1)
; NATIVE: asm sideeffect "bar.warp.sync
; CHECK: declare float @tgammaf
define ptx_kernel void @kernel(ptr %product, ptr %gamma, float %x) {
  %small = call i32 @__mul24(i32 6, i32 7)
  store i32 %small, ptr %product
  %large = call float @tgammaf(float %x)
  store float %large, ptr %gamma
  call void @__cocl_syncwarp(i32 -1)
  ret void
}

declare i32 @__mul24(i32, i32)
declare float @tgammaf(float)
declare void @__cocl_syncwarp(i32) convergent
