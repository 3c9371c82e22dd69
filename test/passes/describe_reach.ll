; The last number of an argument is its image::Reach: 8 times the bytes, 4 if it is written, and the kind.
; RUN: %cocl --run-pass=describe-reach --launch=block=64+part=1 %s | FileCheck %s
; RUN: %cocl --run-pass=describe-reach --launch=block=32+part=1 %s | FileCheck %s --check-prefix=OTHER
target triple = "nvptx64-nvidia-cuda"

; CHECK: "1 0 38" %own, {{.*}}"1 8 97" %start, {{.*}}"1 16 0" %neighbour
; OTHER: "1 0 0" %own
define ptx_kernel void @kernel(ptr addrspace(1) "cocl.argument"="1 0 0" %own, i64 %ownOffset,
                               ptr addrspace(1) "cocl.argument"="1 8 0" %start, i64 %startOffset,
                               ptr addrspace(1) "cocl.argument"="1 16 0" %neighbour, i64 %neighbourOffset) {
  %to = getelementptr i8, ptr addrspace(1) %own, i64 %ownOffset
  %terms = getelementptr i8, ptr addrspace(1) %start, i64 %startOffset
  %from = getelementptr i8, ptr addrspace(1) %neighbour, i64 %neighbourOffset
  %thread = call i32 @builtin.LocalId.u32(i32 0)
  %block = call i32 @builtin.GroupId.u32(i32 0)
  %first = shl i32 %block, 6
  %index = add i32 %first, %thread
  %wide = sext i32 %index to i64
  %next = add i64 %wide, 1
  %termAddress = getelementptr i8, ptr addrspace(1) %terms, i64 8
  %term = load i32, ptr addrspace(1) %termAddress
  %source = getelementptr i32, ptr addrspace(1) %from, i64 %next
  %value = load i32, ptr addrspace(1) %source
  %target = getelementptr i32, ptr addrspace(1) %to, i64 %wide
  store i32 %value, ptr addrspace(1) %target
  ret void
}

declare i32 @builtin.LocalId.u32(i32) memory(none)
declare i32 @builtin.GroupId.u32(i32) memory(none)
