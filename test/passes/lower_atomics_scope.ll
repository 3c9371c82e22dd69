; Fences and volatile accesses reach other blocks, by the means that each target has.
; RUN: %cocl --run-pass=lower-atomics --profile=portable %s | FileCheck %s --check-prefixes=CHECK,PLAIN,ATOMIC
; RUN: %cocl --run-pass=lower-atomics --profile=portable+device-scope %s | FileCheck %s --check-prefixes=CHECK,SCOPED,ATOMIC
; RUN: %cocl --run-pass=lower-atomics --profile=amd-gfx1100 %s | FileCheck %s --check-prefixes=CHECK,AMD
; RUN: %cocl --run-pass=lower-atomics --profile=portable+soft-atomics64 %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,LOCKED --implicit-check-not='builtin.Atomic{{[A-Za-z]*}}64'
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @fences
; CHECK-NEXT: builtin.Fence
; PLAIN-NEXT: builtin.Fence
; SCOPED-NEXT: builtin.DeviceFence
; AMD-NEXT: builtin.AmdgcnDeviceFence
define void @fences() {
  call void @llvm.nvvm.membar.cta()
  call void @llvm.nvvm.membar.gl()
  ret void
}

; CHECK-LABEL: @byte
; PLAIN: builtin.AtomicAdd.{{.*}}, i32 0)
; SCOPED: builtin.AtomicLoad
; ATOMIC: builtin.AtomicCompareExchange.
; AMD-NEXT: load volatile i8
; AMD-NEXT: store volatile i8
define void @byte(ptr addrspace(1) %p) {
  %v = load volatile i8, ptr addrspace(1) %p
  store volatile i8 %v, ptr addrspace(1) %p
  ret void
}

; The lock is released inside the loop, whose end depends on no constant.
; CHECK-LABEL: @double_word
; ATOMIC-NEXT: builtin.AtomicAdd64{{.*}}, i64 0)
; AMD-NEXT: load volatile i64
; LOCKED: [[FAILURES:%.*]] = call i32 @"builtin.AtomicAdd.{{.*}}(ptr addrspace(1) [[LOCK:%[0-9]+]], i32 %
; LOCKED-COUNT-2: builtin.AtomicAdd.{{.*}}, i32 0)
; LOCKED: [[COUNT:%.*]] = call i32 @"builtin.AtomicAnd.{{.*}}(ptr addrspace(1) [[LOCK]], i32 %
; LOCKED-NEXT: [[RELEASED:%.*]] = sub i32 0, [[COUNT]]
; LOCKED: [[STATE:%.*]] = phi i32 [ [[RELEASED]], %{{.*}} ], [ [[FAILURES]],
; LOCKED: icmp sgt i32 [[STATE]], 0
define i64 @double_word(ptr addrspace(1) %p) {
  %v = load volatile i64, ptr addrspace(1) %p, align 8
  ret i64 %v
}

; CHECK-LABEL: @shared
; CHECK-NEXT: load volatile i64
define i64 @shared(ptr addrspace(3) %p) {
  %v = load volatile i64, ptr addrspace(3) %p, align 8
  ret i64 %v
}

; Only what the kernel may both write and read needs to arrive whole.
; CHECK-LABEL: @vectors
; ATOMIC-NOT: builtin.Fence
; ATOMIC-COUNT-2: builtin.AtomicAdd64
; ATOMIC: builtin.LowAddressBits{{.*}}(ptr addrspace(1) %mailbox)
; ATOMIC: builtin.LowAddressBits{{.*}}(ptr addrspace(1) %mailbox)
; AMD-NOT: builtin
; CHECK: ret void
define ptx_kernel void @vectors(ptr addrspace(1) %stream, ptr addrspace(1) %mailbox) {
  %v = load volatile <4 x i32>, ptr addrspace(1) %stream, align 16
  store volatile <4 x i32> %v, ptr addrspace(1) %mailbox, align 16
  %w = load volatile <4 x i32>, ptr addrspace(1) %mailbox, align 16
  ret void
}
