; RUN: %cocl --run-pass=fold-block --launch=block=8x12+group-limit=64 %s | FileCheck %s
; RUN: %cocl --run-pass=fold-block --launch=block=8x12 %s | FileCheck %s --check-prefix=FITS
target triple = "nvptx64-nvidia-cuda"

; 64 work-items run 96 threads, so half of them have a second. The barrier is passed once.
; CHECK: load i32
; CHECK: icmp {{.*}}ult i32 %{{.*}}, {{32|96}}
; CHECK: call void @builtin.Barrier
; CHECK-NOT: call void @builtin.Barrier
; CHECK: store i32
; CHECK: load i32
; CHECK: store i32
; CHECK: "cocl.group-items"="64"
; FITS-NOT: cocl.group-items
define ptx_kernel void @kernel(ptr %cells) {
  %row = call i32 @builtin.LocalId.u32(i32 1)
  %own = getelementptr i32, ptr %cells, i32 %row
  %value = load i32, ptr %own
  call void @builtin.Barrier.void()
  %other = getelementptr i32, ptr %own, i32 100
  store i32 %value, ptr %other
  ret void
}

declare i32 @builtin.LocalId.u32(i32) memory(none)
declare void @builtin.Barrier.void() convergent
