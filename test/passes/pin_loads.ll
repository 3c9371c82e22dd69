; A load is pinned if only conditional code uses it, behind a store that may overwrite it, and the driver would move it.
; RUN: %cocl --run-pass=pin-loads --profile=portable+moves-loads-past-stores %s | FileCheck %s
; RUN: %cocl --run-pass=pin-loads --profile=portable+no-moves-loads-past-stores %s \
; RUN:   | FileCheck %s --check-prefix=NO-QUIRK
target triple = "nvptx64-nvidia-cuda"

; NO-QUIRK-NOT: cocl.pinned

; CHECK: %overwritten = load {{.*}} !cocl.pinned
; CHECK-NEXT: %elsewhere = load {{.*}} align 4{{$}}
; CHECK-NEXT: %always_used = load {{.*}} align 4{{$}}
define void @replace(ptr addrspace(1) %cell, ptr addrspace(3) %shared, ptr addrspace(1) %out, i1 %c) {
  %overwritten = load i32, ptr addrspace(1) %cell
  %elsewhere = load i32, ptr addrspace(3) %shared
  %always_used = load i32, ptr addrspace(1) %cell
  br i1 %c, label %write, label %end
write:
  store i32 0, ptr addrspace(1) %cell
  %sum = add i32 %overwritten, %elsewhere
  store i32 %sum, ptr addrspace(1) %out
  br label %end
end:
  store i32 %always_used, ptr addrspace(1) %out
  ret void
}
