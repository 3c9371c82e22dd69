; RUN: %cocl --run-pass=pass-variables-down,clone-for-address-spaces,resolve-address-spaces %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [8 x i32] undef

; CHECK-DAG: define internal i32 @read(ptr addrspace(1) %0)
; CHECK-DAG: define internal i32 @read{{[.0-9]+}}(ptr addrspace(3) %0)
define internal i32 @read(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; RUN: %cocl --run-pass=pass-variables-down,clone-for-address-spaces,resolve-address-spaces %s | FileCheck %s --check-prefix=KERNEL
; KERNEL-LABEL: @kernel
; KERNEL: or i64 %{{.*}}, 4611686018427387904
; KERNEL: %either = select i1 %{{.*}}, ptr addrspace(9)
; KERNEL: store i32 %a, ptr addrspace(3)
; KERNEL: store i32 %a, ptr addrspace(1)
; No shared address was stored, so a pointer from memory is global.
; KERNEL: [[BITS:%.*]] = load i64, ptr addrspace(1)
; KERNEL-NEXT: [[STORED:%.*]] = inttoptr i64 [[BITS]] to ptr addrspace(1)
; KERNEL-NEXT: store i32 %b, ptr addrspace(1) [[STORED]]
; KERNEL: "cocl.follows-stored-pointers"
define ptx_kernel void @kernel(ptr addrspace(1) %buffer, i1 %c) {
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %shared = addrspacecast ptr addrspace(3) @tile to ptr
  %a = call i32 @read(ptr %global)
  %b = call i32 @read(ptr %shared)
  %either = select i1 %c, ptr %shared, ptr %global
  store i32 %a, ptr %either
  %stored = load ptr, ptr %global
  store i32 %b, ptr %stored
  ret void
}
