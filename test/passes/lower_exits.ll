; Every way in which a thread ends leads to the kernel's one return. Only functions that can exit are inlined.
; RUN: %cocl --run-pass=lower-exits %s | FileCheck %s --implicit-check-not='call void @__cocl_exit'
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel
; CHECK: exits:
; CHECK-NEXT: store i32 1, ptr %out
; CHECK-NEXT: br label %[[END:[0-9]+]]
; CHECK: impossible:
; CHECK-NEXT: br label %[[END]]
; CHECK: returns:
; CHECK-NEXT: call void @comes_back()
; CHECK-NEXT: br label %[[END]]
; CHECK: {{^}}[[END]]:
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(ptr %out, i32 %way) {
  switch i32 %way, label %returns [ i32 1, label %exits
                                    i32 2, label %impossible ]
exits:
  call void @gives_up(ptr %out)
  store i32 2, ptr %out
  br label %returns
impossible:
  unreachable
returns:
  call void @comes_back()
  ret void
}

define internal void @gives_up(ptr %out) {
  store i32 1, ptr %out
  call void @__cocl_exit()
  ret void
}

define internal void @comes_back() {
  ret void
}

declare void @__cocl_exit()
