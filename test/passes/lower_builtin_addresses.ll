; A function that uses the address of blockDim gets a private copy, and a plain read of a field needs none.
; RUN: %cocl --run-pass=lower-builtin-addresses %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@blockDim = external addrspace(1) global [3 x i32]

; CHECK-LABEL: @field
; CHECK-NEXT: call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
define i32 @field() {
  %y = load i32, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @blockDim to ptr), i64 4)
  ret i32 %y
}

; CHECK-LABEL: @indexed
; CHECK-NEXT: [[COPY:%.*]] = alloca [3 x i32]
; CHECK: sreg.ntid.z
; CHECK: getelementptr i32, ptr [[COPY]], i64 %i
define i32 @indexed(i64 %i) {
  %p = getelementptr i32, ptr addrspacecast (ptr addrspace(1) @blockDim to ptr), i64 %i
  %v = load i32, ptr %p
  ret i32 %v
}
