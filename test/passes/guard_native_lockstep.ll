; With native warps, a shared read stays behind a branch that writes, and the read in a polling loop is volatile.
; RUN: %cocl --run-pass=guard-native-lockstep --profile=nvidia %s | FileCheck %s
; RUN: %cocl --run-pass=guard-native-lockstep --profile=nvidia+no-native-warps %s | FileCheck %s --check-prefix=EMULATED
; RUN: %cocl --run-pass=guard-native-lockstep --profile=nvidia+no-reorders-lanes %s | FileCheck %s --check-prefix=EMULATED
target triple = "nvptx64-nvidia-cuda"

; EMULATED-NOT: {{singlethread|volatile}}
@cell = internal addrspace(3) global i32 undef

; CHECK-LABEL: join:
; CHECK-NEXT: fence syncscope("singlethread")
; CHECK-NEXT: load i32, ptr addrspace(3) @cell
; CHECK-LABEL: poll:
; CHECK: load volatile i32, ptr addrspace(1) %flag
; No read follows this join.
; CHECK-LABEL: end:
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(ptr addrspace(1) %flag, i1 %writes) {
  br i1 %writes, label %write, label %join
write:
  store i32 1, ptr addrspace(3) @cell
  br label %join
join:
  %wanted = load i32, ptr addrspace(3) @cell
  br label %poll
poll:
  call void @llvm.nvvm.membar.gl()
  %seen = load i32, ptr addrspace(1) %flag
  %arrived = icmp eq i32 %seen, %wanted
  br i1 %arrived, label %done, label %poll
done:
  br i1 %writes, label %write_again, label %end
write_again:
  store i32 2, ptr addrspace(3) @cell
  br label %end
end:
  ret void
}
