; A library function stays a declaration, and gets the attributes that its definitions for all targets share.
; RUN: %cocl --run-pass=declare-library %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: declare i32 @__mul24(i32, i32) [[PURE:#[0-9]+]]
declare i32 @__mul24(i32, i32) convergent

; CHECK: declare float @frexpf(float, ptr captures(none))
declare float @frexpf(float, ptr) convergent

; CHECK: declare void @__cocl_syncwarp(i32) [[WAITS:#[0-9]+]]
declare void @__cocl_syncwarp(i32) convergent

; CHECK: declare void @not_in_library(ptr) [[UNKNOWN:#[0-9]+]]
declare void @not_in_library(ptr) convergent

; CHECK-DAG: attributes [[PURE]] = { nocallback {{.*}}memory(none) }
; CHECK-DAG: attributes [[WAITS]] = { convergent nocallback
; CHECK-DAG: attributes [[UNKNOWN]] = { convergent }
