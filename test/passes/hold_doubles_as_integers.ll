; RUN: %cocl --run-pass=hold-doubles-as-integers --profile=portable+soft-double %s \
; RUN:   | FileCheck %s --implicit-check-not='{{double[ >]}}'
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: define i64 @choose(i1 %0, i64 %1)
; CHECK-NEXT: select i1 %0, i64 %1, i64 4607182418800017408
define nofpclass(nan) double @choose(i1 %c, double nofpclass(inf) %x) {
  %chosen = select nnan i1 %c, double %x, double 1.0
  ret double %chosen
}

; CHECK-LABEL: @move
; CHECK-NEXT: %chosen = call i64 @choose(i1 %c, i64 %bits)
; CHECK-NEXT: insertelement <2 x i64> {{.*}}, i64 %chosen
; CHECK-NEXT: store <2 x i64>
define void @move(ptr addrspace(1) %p, i1 %c, i64 %bits) {
  %x = bitcast i64 %bits to double
  %chosen = call double @choose(i1 %c, double %x)
  %pair = insertelement <2 x double> <double 2.0, double poison>, double %chosen, i32 1
  store <2 x double> %pair, ptr addrspace(1) %p
  ret void
}
