; A private address whose top bits are set keeps its tag, and gets those bits back.
; RUN: %cocl --run-pass=resolve-address-spaces --profile=intel-dg2 %s | FileCheck %s
; RUN: %cocl --run-pass=resolve-address-spaces --profile=nvidia %s | FileCheck %s --check-prefix=NVIDIA
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[ADDRESS:%.*]] = ptrtoint ptr %array to i64
; CHECK-NEXT: [[LOW:%.*]] = and i64 [[ADDRESS]], 4611686018427387903
; CHECK-NEXT: or i64 [[LOW]], -9223372036854775808
; CHECK: [[RAISED:%.*]] = shl i64 %{{.*}}, 2
; CHECK-NEXT: [[EXTENDED:%.*]] = ashr i64 [[RAISED]], 2
; CHECK-NEXT: [[PRIVATE:%.*]] = inttoptr i64 [[EXTENDED]] to ptr{{$}}
; CHECK-NEXT: store i32 1, ptr [[PRIVATE]]
; NVIDIA: [[ADDRESS:%.*]] = ptrtoint ptr %array to i64
; NVIDIA-NEXT: or i64 [[ADDRESS]], -9223372036854775808
; NVIDIA-NOT: ashr
define ptx_kernel void @kernel(ptr addrspace(1) %buffer, i1 %c) {
  %array = alloca [4 x i32]
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %either = select i1 %c, ptr %array, ptr %global
  store i32 1, ptr %either
  ret void
}
