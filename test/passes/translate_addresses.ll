; In a launch that translates addresses, each global access looks its address up. Shared accesses do not.
; RUN: %cocl --run-pass=translate-addresses --launch=translates-addresses %s | FileCheck %s
; RUN: %cocl --run-pass=translate-addresses %s | FileCheck %s --check-prefix=DIRECT
target triple = "nvptx64-nvidia-cuda"

; DIRECT-NOT: TranslateAddress

; CHECK: [[FROM:%.*]] = call {{.*}}builtin.TranslateAddress{{.*}}@__cocl_address_map, ptr addrspace(1) %in)
; CHECK-NEXT: %v = load i32, ptr addrspace(1) [[FROM]]
; CHECK-NEXT: store i32 %v, ptr addrspace(3) %shared
; CHECK-NEXT: [[TO:%.*]] = call {{.*}}builtin.TranslateAddress{{.*}} %out)
; CHECK-NEXT: builtin.AtomicAdd.u32(ptr addrspace(1) [[TO]], i32 %v)
define ptx_kernel void @kernel(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(3) %shared) {
  %v = load i32, ptr addrspace(1) %in
  store i32 %v, ptr addrspace(3) %shared
  call i32 @builtin.AtomicAdd.u32(ptr addrspace(1) %out, i32 %v)
  ret void
}

declare i32 @builtin.AtomicAdd.u32(ptr addrspace(1), i32)
