; Each undefined symbol and unsupported construct is one error, and what a later pass provides is none.
; RUN: not %cocl --run-pass=check-supported %s 2>&1 | FileCheck %s --implicit-check-not=error:
target triple = "nvptx64-nvidia-cuda"

@missing_variable = external addrspace(1) global i32
@dynamic = external addrspace(3) global [0 x i32]
declare void @missing_function()
declare i32 @__mul24(i32, i32)

; CHECK: error: undefined {{.*}}'missing_function'
; CHECK: error: undefined {{.*}}'missing_variable'
define void @undefined() {
  call void @missing_function()
  call void @missing_function()
  store i32 1, ptr addrspace(1) @missing_variable
  ret void
}

; CHECK: error: {{.*}}variable length
; CHECK: error: {{.*}}atomic
; CHECK: error: {{.*}}_Float16
define void @unsupported(ptr %p, i32 %n) {
  %array = alloca i32, i32 %n
  %wide = atomicrmw xchg ptr %p, i128 0 monotonic
  %narrow = load half, ptr %p
  ret void
}

define void @supported(ptr %p, i32 %n) {
  %array = alloca i32, i32 4
  %wide = atomicrmw xchg ptr %p, i64 0 monotonic
  %product = call i32 @__mul24(i32 %n, i32 %n)
  store i32 %product, ptr addrspace(3) @dynamic
  ret void
}
