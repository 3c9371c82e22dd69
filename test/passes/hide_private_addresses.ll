; A private address that becomes an integer is hidden only from a driver that would lose track of it.
; RUN: %cocl --run-pass=hide-private-addresses --profile=portable+loses-private-addresses %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,QUIRK
; RUN: %cocl --run-pass=hide-private-addresses --profile=portable+no-loses-private-addresses %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,NO-QUIRK
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @distance
; QUIRK-NEXT: call {{.*}}builtin.HidePrivateAddress{{.*}}(ptr %private)
; NO-QUIRK-NEXT: ptrtoint ptr %private
; CHECK-NEXT: ptrtoint ptr addrspace(1) %global
define i64 @distance(ptr %private, ptr addrspace(1) %global) {
  %from = ptrtoint ptr %private to i64
  %to = ptrtoint ptr addrspace(1) %global to i64
  %bytes = sub i64 %to, %from
  ret i64 %bytes
}
