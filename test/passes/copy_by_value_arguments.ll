; A function makes its own copy of a by-value struct. A kernel's parameters stay as they are.
; RUN: %cocl --run-pass=copy-by-value-arguments %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @changes_its_copy(ptr %pair)
; CHECK-NEXT: [[COPY:%.*]] = alloca
; CHECK-NEXT: @llvm.memcpy{{.*}} [[COPY]], ptr align 4 %pair, i64 8,
; CHECK-NEXT: store i32 1, ptr [[COPY]]
define internal void @changes_its_copy(ptr byval({ i32, i32 }) align 4 %pair) {
  store i32 1, ptr %pair
  ret void
}

; CHECK-LABEL: @kernel(ptr byval({ i32, i32 }) align 4 %pair)
; CHECK-NEXT: {{^ *}}call void @changes_its_copy(ptr %pair)
define ptx_kernel void @kernel(ptr byval({ i32, i32 }) align 4 %pair) {
  tail call void @changes_its_copy(ptr byval({ i32, i32 }) align 4 %pair)
  ret void
}
