; RUN: %cocl --run-pass=trap-host-calls %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=WARNS --implicit-check-not=warning < %t
target triple = "nvptx64-nvidia-cuda"

@device = private constant [12 x i8] c"cocl.device\00"
@llvm.global.annotations = appending global [1 x { ptr, ptr }] [{ ptr, ptr } { ptr @elsewhere, ptr @device }]
declare void @elsewhere()
declare i32 @fopen()
declare void @fclose(i32)

; CHECK: define ptx_kernel void @kernel
; CHECK: call void @elsewhere()
; CHECK-NEXT: call void @llvm.trap()
; CHECK-NEXT: unreachable
; CHECK-NOT: @fclose
; WARNS: warning: call of the host function 'fopen'
define ptx_kernel void @kernel() {
  call void @elsewhere()
  %file = call i32 @fopen()
  br label %later
later:
  call void @fclose(i32 %file)
  ret void
}
