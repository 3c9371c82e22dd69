; Each variable gets an aligned offset in its segment, and only a small constant keeps its initializer in the IR.
; RUN: %cocl --run-pass=lay-out-variables %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @first = external {{.*}} i8, align 1 [[FIRST:#[0-9]+]]
; CHECK: @second = external {{.*}} [4 x i32], align 16 [[SECOND:#[0-9]+]]
@first = addrspace(1) externally_initialized global i8 1
@second = addrspace(1) externally_initialized global [4 x i32] zeroinitializer

; The __constant__ variables come first in their segment.
; CHECK: @text = available_externally {{.*}} [3 x i8] c"ab\00", align 4 [[TEXT:#[0-9]+]]
; CHECK: @table = external {{.*}} [2 x float], align 8 [[TABLE:#[0-9]+]]
@text = private constant [3 x i8] c"ab\00"
@table = addrspace(4) externally_initialized constant [2 x float] [float 1.0, float 2.0]

; CHECK: @tile = internal addrspace(3) global [8 x i32] undef{{$}}
@tile = internal addrspace(3) global [8 x i32] undef

; CHECK-DAG: attributes [[FIRST]] = { "cocl.writable-offset"="0" }
; CHECK-DAG: attributes [[SECOND]] = { "cocl.writable-offset"="16" }
; CHECK-DAG: attributes [[TEXT]] = { "cocl.constant-offset"="8" }
; CHECK-DAG: attributes [[TABLE]] = { "cocl.constant-offset"="0" }
