; A vector or struct argument or result goes through a private variable, and a scalar stays a value.
; RUN: %cocl --run-pass=pass-composites-in-memory %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: define internal void @tag(ptr [[VECTOR:%.*]], i32 %{{.*}}, ptr [[RESULT:%.*]]) {
; CHECK-NEXT: load <2 x float>, ptr [[VECTOR]]
; CHECK: store { float, i32 } %pair, ptr [[RESULT]]
; CHECK-NEXT: ret void
define internal { float, i32 } @tag(<2 x float> %vector, i32 %n) {
  %x = extractelement <2 x float> %vector, i32 %n
  %pair = insertvalue { float, i32 } zeroinitializer, float %x, 0
  ret { float, i32 } %pair
}

; CHECK: define float @scalars_only(i32 %n)
; CHECK: store <2 x float> zeroinitializer, ptr [[IN:%[0-9]+]]
; CHECK-NEXT: call void @tag(ptr [[IN]], i32 %n, ptr [[OUT:%.*]])
; CHECK-NEXT: load { float, i32 }, ptr [[OUT]]
define float @scalars_only(i32 %n) {
  %pair = call { float, i32 } @tag(<2 x float> zeroinitializer, i32 %n)
  %x = extractvalue { float, i32 } %pair, 0
  ret float %x
}
