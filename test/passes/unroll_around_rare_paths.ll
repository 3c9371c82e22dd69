; RUN: %cocl --run-pass=unroll-around-rare-paths %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: br i1 %again, label %rarely, label %often, !llvm.loop
; CHECK: br i1 %more, label %often, label %end{{$}}
; CHECK: !"llvm.loop.unroll.count", i32 4
define ptx_kernel void @kernel(ptr %cells) {
entry:
  br label %rarely
rarely:
  %first = load i1, ptr %cells
  br i1 %first, label %rare, label %rarely.end, !prof !0
rare:
  %square = call float asm "mul.rn.f32 $0, $1, $1;", "=f,f"(float 3.0) memory(none)
  store float %square, ptr %cells
  br label %rarely.end
rarely.end:
  %again = load i1, ptr %cells
  br i1 %again, label %rarely, label %often
often:
  %second = load i1, ptr %cells
  br i1 %second, label %usual, label %often.end
usual:
  store i32 2, ptr %cells
  br label %often.end
often.end:
  %more = load i1, ptr %cells
  br i1 %more, label %often, label %end
end:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 2000}
