; RUN: %cocl --run-pass=lower-atomics %s | FileCheck %s
; RUN: %cocl --run-pass=lower-atomics --profile=nvidia %s | FileCheck %s --check-prefix=NVIDIA
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @float_add
; CHECK: fadd float
; CHECK: builtin.AtomicCompareExchange.{{.*}}(ptr addrspace(1) %p
; NVIDIA: asm sideeffect "atom.global.add.f32 $0, [$1], $2;"
define float @float_add(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}

; CHECK-LABEL: @ordered_minimum
; CHECK-NEXT: builtin.Fence
; CHECK-NEXT: builtin.AtomicMin.{{.*}}(ptr addrspace(3) %p, i32 %v)
; CHECK-NEXT: ret
; NVIDIA: asm sideeffect "membar.cta;"
define i32 @ordered_minimum(ptr addrspace(3) %p, i32 %v) {
  %old = atomicrmw min ptr addrspace(3) %p, i32 %v syncscope("block") release
  ret i32 %old
}
