; A function gets a copy for each mix of address spaces that it is called with, and calls with the same mix share one.
; RUN: %cocl --run-pass=clone-for-address-spaces %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [8 x i32] undef

define internal i32 @read(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @kernel
; CHECK: call i32 @read(ptr %global)
; CHECK-NEXT: call i32 [[COPY:@read[.0-9]+]](ptr %shared)
; CHECK-NEXT: call i32 @read(ptr %also_global)
; CHECK: define internal i32 [[COPY]](
define ptx_kernel void @kernel(ptr addrspace(1) %first, ptr addrspace(1) %second) {
  %global = addrspacecast ptr addrspace(1) %first to ptr
  %shared = addrspacecast ptr addrspace(3) @tile to ptr
  %also_global = addrspacecast ptr addrspace(1) %second to ptr
  call i32 @read(ptr %global)
  call i32 @read(ptr %shared)
  call i32 @read(ptr %also_global)
  ret void
}
