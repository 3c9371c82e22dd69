; A pointer that can lead to one space gets that space, and one that can lead to several gets a tag.
; RUN: %cocl --run-pass=resolve-address-spaces %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [8 x i32] undef

; CHECK-DAG: define internal i32 @read_global(ptr addrspace(1) %0)
define internal i32 @read_global(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-DAG: define internal i32 @read_shared(ptr addrspace(3) %0)
define internal i32 @read_shared(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @kernel
; CHECK: or i64 %{{.*}}, 4611686018427387904
; CHECK: %either = select i1 %{{.*}}, ptr addrspace(9)
; CHECK: store i32 %a, ptr addrspace(3)
; CHECK: store i32 %a, ptr addrspace(1)
; No shared address was stored, so a pointer from memory is global.
; CHECK: [[BITS:%.*]] = load i64, ptr addrspace(1)
; CHECK-NEXT: [[STORED:%.*]] = inttoptr i64 [[BITS]] to ptr addrspace(1)
; CHECK-NEXT: store i32 %b, ptr addrspace(1) [[STORED]]
; CHECK: "cocl.follows-stored-pointers"
define ptx_kernel void @kernel(ptr addrspace(1) %buffer, i1 %c) {
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %shared = addrspacecast ptr addrspace(3) @tile to ptr
  %a = call i32 @read_global(ptr %global)
  %b = call i32 @read_shared(ptr %shared)
  %either = select i1 %c, ptr %shared, ptr %global
  store i32 %a, ptr %either
  %stored = load ptr, ptr %global
  store i32 %b, ptr %stored
  ret void
}
