; RUN: %cocl --run-pass=limit-restrict %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @waits(ptr noalias readonly {{.*}}%in, ptr {{(writeonly )?}}captures(none){{.*}} %out)
define ptx_kernel void @waits(ptr noalias %in, ptr noalias %out) {
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; CHECK: @never_waits(ptr noalias {{.*}}%out)
define ptx_kernel void @never_waits(ptr noalias %out) {
  store i32 1, ptr %out
  ret void
}
