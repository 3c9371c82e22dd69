; A call from PTX converts its integers to what the callee takes.
; RUN: %cocl --run-pass=adapt-calls %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i64 @malloc(i64) "cocl.from-ptx"

define signext i8 @from_source(ptr %at, float %real) {
  ret i8 -1
}

; CHECK-LABEL: @caller
; CHECK-NEXT: [[BLOCK:%.*]] = call {{.*}}ptr @malloc(i64 {{.*}}16)
; CHECK-NEXT: [[BITS:%.*]] = ptrtoint ptr [[BLOCK]] to i64
; CHECK-NEXT: [[AT:%.*]] = inttoptr i64 [[BITS]] to ptr
; CHECK-NEXT: [[REAL:%.*]] = bitcast i32 %word to float
; CHECK-NEXT: [[SMALL:%.*]] = call signext i8 @from_source(ptr [[AT]], float [[REAL]])
; CHECK-NEXT: sext i8 [[SMALL]] to i32
define i32 @caller(i32 %word) "cocl.from-ptx" {
  %block = call i64 @malloc(i64 16)
  %result = call i32 @from_source(i64 %block, i32 %word)
  ret i32 %result
}

; A vector for a scalar would lose its second half, so the call is refused.
declare i32 @__nv_tanhf(i32) "cocl.from-ptx"

; CHECK-LABEL: @passes_a_vector
; CHECK-NEXT: call void @"cocl.unsupported:the arguments or the result of a call to 'tanhf' do not fit it"
define [1 x i64] @passes_a_vector(ptr %pair) "cocl.from-ptx" {
  %result = call [1 x i64] @__nv_tanhf(ptr byval([1 x i64]) %pair)
  ret [1 x i64] %result
}
