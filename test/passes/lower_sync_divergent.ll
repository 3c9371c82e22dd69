; RUN: %cocl --run-pass=lower-sync --profile=portable+no-needs-barrier-at-joins %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; Threads that skip a barrier, and do nothing after it, pass it with the others.
; CHECK-NOT: br i1
; CHECK: call {{.*}}builtin.Barrier
; CHECK: br i1
; CHECK: store i32 %index, ptr %out
define ptx_kernel void @kernel(ptr %out) {
  %index = call i32 @builtin.LocalId.u32(i32 0)
  %takes_part = icmp ult i32 %index, 40
  br i1 %takes_part, label %wait, label %end
wait:
  call i32 @__cocl_sync(i32 1, i32 0, i32 0, i32 0)
  store i32 %index, ptr %out
  br label %end
end:
  ret void
}

declare i32 @builtin.LocalId.u32(i32) memory(none)
declare i32 @__cocl_sync(i32, i32, i32, i32) convergent
