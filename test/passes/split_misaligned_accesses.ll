; RUN: %cocl --run-pass=split-misaligned-accesses %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: load i32, {{.*}} align 4
; CHECK: store double %{{.*}}, ptr %to, align 8
define void @copy(ptr %to, ptr %from) {
  %v = load double, ptr %from, align 4
  store double %v, ptr %to, align 8
  ret void
}
