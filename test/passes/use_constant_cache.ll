; Only a load at an address on which all threads agree goes through the constant argument.
; RUN: %cocl --run-pass=use-constant-cache %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: ptr addrspace(4) "cocl.argument"="20 0 0" [[BANK:%[0-9]+]])
; CHECK: [[ADDRESS:%.*]] = getelementptr i32, ptr addrspace(4) [[BANK]], i64
; CHECK: %common = load i32, ptr addrspace(4) [[ADDRESS]]
; CHECK: %own = load i32, ptr addrspace(1)
define ptx_kernel void @kernel(i64 "cocl.argument"="11 0 8" %index,
                               ptr addrspace(1) "cocl.argument"="19 0 0" %buffer, i64 %offset) {
  %start = getelementptr i8, ptr addrspace(1) %buffer, i64 %offset
  %commonAddress = getelementptr i32, ptr addrspace(1) %start, i64 %index
  %common = load i32, ptr addrspace(1) %commonAddress
  %thread = call i32 @builtin.LocalId.u32(i32 0)
  %ownAddress = getelementptr i32, ptr addrspace(1) %start, i32 %thread
  %own = load i32, ptr addrspace(1) %ownAddress
  ret void
}

declare i32 @builtin.LocalId.u32(i32) memory(none)
