; A divisor and the end of a loop become bounds, of kind 18. A dividend and the end of a grid-stride loop do not.
; RUN: %cocl --run-pass=mark-bounds %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: "11 0 4" %dividend, {{.*}}"18 4 4" %divisor, {{.*}}"18 8 4" %rounds, {{.*}}"11 12 4" %count
define ptx_kernel void @kernel(i32 "cocl.argument"="11 0 4" %dividend, i32 "cocl.argument"="11 4 4" %divisor,
                               i32 "cocl.argument"="11 8 4" %rounds, i32 "cocl.argument"="11 12 4" %count) {
entry:
  %doubled = shl i32 %divisor, 1
  %quotient = udiv i32 %dividend, %doubled
  %blocks = call i32 @builtin.GroupCount.u32(i32 0)
  br label %counted
counted:
  %round = phi i32 [ 0, %entry ], [ %nextRound, %counted ]
  %nextRound = add i32 %round, 1
  %goesOn = icmp ult i32 %nextRound, %rounds
  br i1 %goesOn, label %counted, label %strided
strided:
  %index = phi i32 [ 0, %counted ], [ %nextIndex, %strided ]
  %nextIndex = add i32 %index, %blocks
  %isInside = icmp ult i32 %nextIndex, %count
  br i1 %isInside, label %strided, label %end
end:
  ret void
}

declare i32 @builtin.GroupCount.u32(i32) memory(none)
