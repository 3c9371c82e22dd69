; RUN: %cocl --run-pass=retype-atomic-operands --profile=portable %s | FileCheck %s
; RUN: %cocl --run-pass=retype-atomic-operands --profile=nvidia %s | FileCheck %s --check-prefix=OTHER
target triple = "nvptx64-nvidia-cuda"

declare i32 @builtin.AtomicExchange.global(ptr addrspace(1), i32)
declare i32 @builtin.AtomicExchange.shared(ptr addrspace(3), i32)

; CHECK: [[ADDRESS:%.*]] = ptrtoint ptr addrspace(1) %global
; CHECK-NEXT: [[LOW:%.*]] = and i64 [[ADDRESS]], 3
; CHECK-NEXT: [[ZERO:%.*]] = trunc i64 [[LOW]]
; CHECK-NEXT: [[RETYPED:%.*]] = xor i32 [[ZERO]], %bits
; CHECK-NEXT: (ptr addrspace(1) %global, i32 [[RETYPED]])
; CHECK-NEXT: (ptr addrspace(3) %shared, i32 %bits)
; OTHER: (ptr addrspace(1) %global, i32 %bits)
define void @exchange(ptr addrspace(1) %global, ptr addrspace(3) %shared, float %value) {
  %bits = bitcast float %value to i32
  call i32 @builtin.AtomicExchange.global(ptr addrspace(1) %global, i32 %bits)
  call i32 @builtin.AtomicExchange.shared(ptr addrspace(3) %shared, i32 %bits)
  ret void
}
