; RUN: %cocl --run-pass=complete-fences --profile=portable %s | FileCheck %s
; RUN: %cocl --run-pass=complete-fences --profile=portable+device-scope %s \
; RUN:   | FileCheck %s --check-prefix=SCOPED --implicit-check-not=volatile --implicit-check-not=Await
target triple = "nvptx64-nvidia-cuda"

; SCOPED: @kernel
; CHECK-LABEL: @kernel
; CHECK-NEXT: %early = load i32
; CHECK-NEXT: builtin.Await{{.*}}(i32 %early)
; CHECK-NEXT: store i32 %early, ptr addrspace(1) %q
; CHECK-NEXT: [[BACK:%.*]] = load volatile i32, ptr addrspace(1) %q
; CHECK-NEXT: builtin.Await{{.*}}(i32 [[BACK]])
; CHECK-NEXT: %old = atomicrmw
; CHECK-NEXT: builtin.Await{{.*}}(i32 %old)
; CHECK-NEXT: membar.gl
; CHECK-COUNT-2: load volatile i32
; CHECK: load i32, ptr addrspace(3)
; CHECK-NEXT: store double
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(3) %shared) {
  %early = load i32, ptr addrspace(1) %p
  store i32 %early, ptr addrspace(1) %q
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  call void @llvm.nvvm.membar.gl()
  br label %next
next:
  %late = load double, ptr addrspace(1) %q, align 8
  %own = load i32, ptr addrspace(3) %shared
  store double %late, ptr addrspace(1) %p
  ret void
}
