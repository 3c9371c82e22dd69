; RUN: %cocl --run-pass=flatten-composites %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @pair
; CHECK: phi i32 [ 1, %start ], [ %x, %other ]
; CHECK-NEXT: [[SECOND:%.*]] = phi float [ 2.0{{.*}}, %start ], [ 0.0{{.*}}, %other ]
; CHECK-NEXT: ret float [[SECOND]]
define float @pair(i1 %c, i32 %x) {
start:
  br i1 %c, label %other, label %end
other:
  %made = insertvalue { i32, float } zeroinitializer, i32 %x, 0
  br label %end
end:
  %both = phi { i32, float } [ { i32 1, float 2.0 }, %start ], [ %made, %other ]
  %second = extractvalue { i32, float } %both, 1
  ret float %second
}

; A flag and its value must stay one access.
; CHECK-LABEL: @one_access
; CHECK-NEXT: load volatile <2 x i64>
; CHECK-NOT: load
; CHECK: store volatile <2 x i64>
define void @one_access(ptr %p) {
  %v = load volatile <2 x i64>, ptr %p, align 16
  store volatile <2 x i64> %v, ptr %p, align 16
  ret void
}

; CHECK-LABEL: @bytes
; CHECK-NEXT: load i32
; CHECK-COUNT-4: add i8
; CHECK: store i32
define void @bytes(ptr %p) {
  %v = load <4 x i8>, ptr %p, align 4
  %doubled = add <4 x i8> %v, %v
  store <4 x i8> %doubled, ptr %p, align 4
  ret void
}
