; A waiting loop ends its thread once another has faulted. The kernel can fault only when the trap is linked.
; RUN: %cocl --run-pass=link-library %s > %t.ll
; RUN: %cocl --run-pass=leave-on-fault %t.ll | FileCheck %s
; RUN: %cocl --run-pass=leave-on-fault %s | FileCheck %s --check-prefix=NO-FAULT
target triple = "nvptx64-nvidia-cuda"

; NO-FAULT-NOT: __cocl_exit

; CHECK: {{^}}[[LATCH:wait.+]]:
; CHECK-NEXT: [[FAULT:%.*]] = load volatile i32, ptr addrspace(1) @__cocl_{{[a-z]+}}
; CHECK-NEXT: icmp ne i32 [[FAULT]], 0
; CHECK: call void @__cocl_exit()
; CHECK: br i1 %is_set, label %count, label %[[LATCH]]
; A loop that only counts waits for nobody.
; CHECK: br i1 %again, label %count, label %end
define ptx_kernel void @kernel(ptr addrspace(1) %flag, ptr addrspace(1) %out) {
  br label %wait
wait:
  %seen = load volatile i32, ptr addrspace(1) %flag
  %is_set = icmp ne i32 %seen, 0
  br i1 %is_set, label %count, label %wait
count:
  %i = phi i32 [ 0, %wait ], [ %next, %count ]
  store i32 %i, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 100
  br i1 %again, label %count, label %end
end:
  call void @llvm.trap()
  unreachable
}
