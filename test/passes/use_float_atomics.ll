; RUN: %cocl --run-pass=use-float-atomics --profile=portable %s | FileCheck %s --check-prefixes=CHECK,NONE
; RUN: %cocl --run-pass=use-float-atomics --profile=intel-dg2 %s | FileCheck %s --check-prefixes=CHECK,DG2
; RUN: %cocl --run-pass=use-float-atomics --profile=intel-bmg %s | FileCheck %s --check-prefixes=CHECK,BMG
; RUN: %cocl --run-pass=use-float-atomics --profile=amd-gfx942 %s | FileCheck %s --check-prefixes=CHECK,CDNA
; RUN: %cocl --run-pass=use-float-atomics --profile=amd-gfx1100 --launch=device-memory %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,RDNA
; RUN: %cocl --run-pass=use-float-atomics --profile=amd-gfx1100 %s | FileCheck %s --check-prefixes=CHECK,HOST
; RUN: %cocl --run-pass=use-float-atomics --profile=amd-gfx1100+float-atomics %s | FileCheck %s --check-prefixes=CHECK,HOST
; RUN: %cocl --run-pass=use-float-atomics --profile=amd-gfx942+architecture=910 %s | FileCheck %s --check-prefixes=CHECK,HOST
; RUN: %cocl --run-pass=use-float-atomics --profile=amd-gfx942+architecture=910 --launch=device-memory %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,CDNA
; RUN: %cocl --run-pass=use-float-atomics --profile=amd-gfx942 --launch=spills %s | FileCheck %s --check-prefix=SPILLS
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @floats
; NONE-COUNT-2: atomicrmw
; DG2-COUNT-2: builtin.AtomicAddFloat
; CDNA-NEXT: builtin.AmdgcnGlobalAddFloat
; CDNA-NEXT: builtin.AmdgcnDeviceFence
; CDNA-NEXT: builtin.AmdgcnLocalAddFloat
; RDNA-NEXT: builtin.AmdgcnGlobalAddFloat
; HOST-NEXT: atomicrmw
; HOST-NEXT: builtin.AmdgcnLocalAddFloat
; SPILLS: atomicrmw fadd ptr addrspace(3)
define void @floats(ptr addrspace(1) %global, ptr addrspace(3) %shared, float %v) {
  atomicrmw fadd ptr addrspace(1) %global, float %v syncscope("device") acquire
  atomicrmw fadd ptr addrspace(3) %shared, float %v monotonic
  ret void
}

; CHECK-LABEL: @doubles
; DG2-COUNT-2: atomicrmw
; BMG-COUNT-2: builtin.AtomicAddDouble
; CDNA-NEXT: builtin.AmdgcnGlobalAddDouble
; CDNA-NEXT: builtin.AmdgcnLocalAddDouble
; RDNA-COUNT-2: atomicrmw
define void @doubles(ptr addrspace(1) %global, ptr addrspace(3) %shared, double %v) {
  atomicrmw fadd ptr addrspace(1) %global, double %v monotonic
  atomicrmw fadd ptr addrspace(3) %shared, double %v monotonic
  ret void
}
