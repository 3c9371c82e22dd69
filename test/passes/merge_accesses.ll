; Aligned neighbours become one vector access, except in a looped kernel or where a driver would lose a private address.
; RUN: %cocl --run-pass=merge-accesses --profile=portable+no-loses-private-addresses %s | FileCheck %s
; RUN: %cocl --run-pass=merge-accesses --profile=portable+loses-private-addresses %s \
; RUN:   | FileCheck %s --check-prefix=SCALAR
; RUN: sed 's/nounwind/"cocl.thread-bytes"="0"/' %s > %t.ll
; RUN: %cocl --run-pass=merge-accesses --profile=portable+no-loses-private-addresses %t.ll \
; RUN:   | FileCheck %s --check-prefix=SCALAR
target triple = "nvptx64-nvidia-cuda"

; SCALAR-NOT: <2 x

; CHECK: load <2 x float>, ptr addrspace(1) %aligned, align 8
; CHECK-COUNT-2: store float
define ptx_kernel void @kernel(ptr addrspace(1) %aligned, ptr addrspace(1) %unaligned, ptr addrspace(1) %out) nounwind {
  %from = getelementptr i8, ptr addrspace(1) %aligned, i64 4
  %x = load float, ptr addrspace(1) %aligned, align 8
  %y = load float, ptr addrspace(1) %from, align 4
  %to = getelementptr i8, ptr addrspace(1) %unaligned, i64 4
  store float %x, ptr addrspace(1) %unaligned, align 4
  store float %y, ptr addrspace(1) %to, align 4
  %variable = alloca i32
  %address = ptrtoint ptr %variable to i64
  store i64 %address, ptr addrspace(1) %out
  ret void
}
