; A restrict pointer's buffer is null beside packed arguments, so no test for null may depend on it.
; RUN: %cocl --run-pass=anchor-restrict-pointers --profile=nvidia %s | FileCheck %s
; RUN: %cocl --run-pass=anchor-restrict-pointers --profile=nvidia --launch=part=1 %s | not grep noalias
target triple = "nvptx64-nvidia-cuda"

; CHECK: @kernel(ptr addrspace(1) noalias "cocl.argument"="1 0 0" %tested
; CHECK-SAME: ptr addrspace(1) "cocl.argument"="1 8 0" %chosen
; CHECK-SAME: ptr addrspace(1) "cocl.argument"="1 16 0" %converted
; CHECK: icmp eq i64 %testedAddress, 0
define ptx_kernel void @kernel(ptr addrspace(1) noalias "cocl.argument"="1 0 0" %tested, i64 %testedAddress,
                               ptr addrspace(1) noalias "cocl.argument"="1 8 0" %chosen, i64 %chosenAddress,
                               ptr addrspace(1) noalias "cocl.argument"="1 16 0" %converted, i64 %convertedAddress) {
  %first = getelementptr i8, ptr addrspace(1) %tested, i64 %testedAddress
  %second = getelementptr i8, ptr addrspace(1) %chosen, i64 %chosenAddress
  %third = getelementptr i8, ptr addrspace(1) %converted, i64 %convertedAddress
  %isNull = icmp eq ptr addrspace(1) %first, null
  %end = getelementptr i8, ptr addrspace(1) %first, i64 64
  %isEmpty = icmp eq ptr addrspace(1) %first, %end
  %either = select i1 %isNull, ptr addrspace(1) %second, ptr addrspace(1) null
  %isNeither = icmp eq ptr addrspace(1) %either, null
  %number = ptrtoint ptr addrspace(1) %third to i64
  ret void
}
