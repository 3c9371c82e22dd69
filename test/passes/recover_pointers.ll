; Integers that PTX uses as addresses become pointers.
; RUN: %cocl --run-pass=recover-pointers %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [256 x i8] undef, align 16

; A loop steps and compares a pointer, and one that is only read from unchanging memory is restrict.
; CHECK-LABEL: @walk(ptr noalias %0, ptr %1, i64 %2)
; CHECK-SAME: #[[CERTAIN:[0-9]+]]
; CHECK: [[AT:%.*]] = phi ptr [ %1,
; CHECK: load i32, ptr %0
; CHECK: store i32 %value, ptr [[AT]]
; CHECK: icmp ult ptr
; CHECK-NOT: inttoptr
define ptx_kernel void @walk(i64 %in, i64 %out, i64 %bytes) "cocl.from-ptx" {
entry:
  %end = add i64 %out, %bytes
  br label %loop
loop:
  %at = phi i64 [ %out, %entry ], [ %next, %loop ]
  %from = inttoptr i64 %in to ptr
  %value = load i32, ptr %from, !cocl.read-only !0
  %to = inttoptr i64 %at to ptr
  store i32 %value, ptr %to
  %next = add i64 %at, 4
  %more = icmp ult i64 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @indexed(ptr %0, i64 %1)
; CHECK-SAME: #[[GUESS:[0-9]+]]
; CHECK: getelementptr i8, ptr %0, i64 %offset
define ptx_kernel void @indexed(i64 %base, i64 %index) "cocl.from-ptx" {
  %offset = shl i64 %index, 2
  %address = add i64 %offset, %base
  %to = inttoptr i64 %address to ptr
  store i32 1, ptr %to
  ret void
}

; CHECK-LABEL: @ambiguous(i64 %a, i64 %b)
; CHECK: inttoptr i64 %address
define ptx_kernel void @ambiguous(i64 %a, i64 %b) "cocl.from-ptx" {
  %address = add i64 %a, %b
  %to = inttoptr i64 %address to ptr
  store i32 1, ptr %to
  ret void
}

; The offsets are summed in 32 bits, where they may wrap.
; CHECK-LABEL: @shared
; CHECK: [[SUM:%.*]] = add i32 %i, %j
; CHECK: [[WIDE:%.*]] = sext i32 [[SUM]] to i64
; CHECK: getelementptr i8, ptr addrspace(3) @tile, i64 [[WIDE]]
; CHECK: fence syncscope("cocl.ptx-store")
define ptx_kernel void @shared(i32 %i, i32 %j) "cocl.from-ptx" {
  %row = add i32 ptrtoint (ptr addrspace(3) @tile to i32), %i
  %address = add i32 %row, %j
  %wide = sext i32 %address to i64
  %to = inttoptr i64 %wide to ptr addrspace(3)
  store i32 1, ptr addrspace(3) %to
  ret void
}

; CHECK-LABEL: @local
; CHECK-NEXT: ret i32 7
define i32 @local() "cocl.from-ptx" {
  %depot = alloca [16 x i8], align 8
  %start = ptrtoint ptr %depot to i64
  %address = or i64 %start, 4
  %at = inttoptr i64 %address to ptr
  store i32 7, ptr %at
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: @from_source(i64 %a)
define ptx_kernel void @from_source(i64 %a) {
  %to = inttoptr i64 %a to ptr
  store i32 1, ptr %to
  ret void
}

; CHECK: attributes #[[CERTAIN]] = { "cocl.from-ptx" }
; CHECK: attributes #[[GUESS]] = { "cocl.from-ptx" "cocl.guesses-pointers" }
!0 = !{}
