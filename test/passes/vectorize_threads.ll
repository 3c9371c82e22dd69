; A kernel without sync points gets a loop over vectors of eight threads, if its block is known and wide enough.
; RUN: %cocl --run-pass=vectorize-threads --profile=warps --launch=block=64 %s | FileCheck %s
; RUN: %cocl --run-pass=vectorize-threads --profile=warps --launch=block=4x16 %s | FileCheck %s --check-prefix=SCALAR
; RUN: %cocl --run-pass=vectorize-threads --profile=warps %s | FileCheck %s --check-prefix=SCALAR
; RUN: %cocl --run-pass=vectorize-threads --profile=cpu --launch=block=64 %s | FileCheck %s --check-prefix=SCALAR
; RUN: sed 's/store float/store volatile float/' %s > %t.ll
; RUN: %cocl --run-pass=vectorize-threads --profile=warps --launch=block=64 %t.ll | FileCheck %s --check-prefix=SCALAR
target triple = "nvptx64-nvidia-cuda"

; SCALAR-NOT: <8 x

; The threads' own loop keeps one counter, and only a full mask takes the vector load.
; CHECK: [[MASK:%.*]] = icmp ult <8 x i32>
; CHECK: builtin.AllLanes{{.*}}(<8 x i1> [[MASK]])
; CHECK: builtin.AnyLane{{.*}}(<8 x i1> [[MASK]])
; CHECK: load <8 x float>
; CHECK: call <8 x i32> @cocl_masked_gather32x8(<8 x i64> {{.*}}, <8 x i1> [[MASK]])
; CHECK: fmul <8 x float>
; CHECK-NEXT: add i32 {{.*}}, 1
; CHECK: store <8 x float>
; CHECK: "cocl.thread-bytes"="0"
define ptx_kernel void @power(ptr addrspace(1) %values, i32 %count, i32 %rounds) {
entry:
  %thread = call i32 @builtin.LocalId.i32(i32 0)
  %inside = icmp ult i32 %thread, %count
  br i1 %inside, label %start, label %end
start:
  %index = zext i32 %thread to i64
  %address = getelementptr float, ptr addrspace(1) %values, i64 %index
  %first = load float, ptr addrspace(1) %address
  br label %loop
loop:
  %round = phi i32 [ 0, %start ], [ %next, %loop ]
  %value = phi float [ %first, %start ], [ %square, %loop ]
  %square = fmul float %value, %value
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %rounds
  br i1 %again, label %loop, label %write
write:
  store float %square, ptr addrspace(1) %address
  br label %end
end:
  ret void
}

declare i32 @builtin.LocalId.i32(i32) memory(none)
