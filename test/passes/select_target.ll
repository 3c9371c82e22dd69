; Queries about the target and the launch become constants, and the code for other answers goes.
; RUN: %cocl --run-pass=select-target %s | FileCheck %s --check-prefixes=CHECK,PORTABLE
; RUN: %cocl --run-pass=select-target --profile=nvidia+compute-capability=90 %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,NVIDIA
; RUN: %cocl --run-pass=select-target --launch=spills %s | FileCheck %s --check-prefixes=CHECK,SPILLS
target triple = "nvptx64-nvidia-cuda"

; PORTABLE: store i1 false, ptr %spills
; PORTABLE-NOT: asm
; SPILLS: store i1 true, ptr %spills
; NVIDIA: store i32 90, ptr %capability
; NVIDIA-NOT: br i1
; NVIDIA: asm sideeffect "trap;"
; CHECK: br i1 %own_condition
define ptx_kernel void @kernel(ptr %spills, ptr %capability, i1 %own_condition) {
  %is_spilled = call i1 @__cocl_spills()
  store i1 %is_spilled, ptr %spills
  %version = call i32 @target.compute-capability()
  store i32 %version, ptr %capability
  %has_ptx = call i1 @__cocl_has_ptx()
  br i1 %has_ptx, label %native, label %common
native:
  call void asm sideeffect "trap;", ""()
  br label %common
common:
  br i1 %own_condition, label %write, label %end
write:
  store i32 0, ptr %capability
  br label %end
end:
  ret void
}

declare i1 @__cocl_has_ptx()
declare i1 @__cocl_spills()
declare i32 @target.compute-capability()
