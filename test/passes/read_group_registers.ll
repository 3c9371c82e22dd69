; The block's index comes from its register only where the driver's get_group_id adds an offset.
; RUN: %cocl --run-pass=read-group-registers --profile=nvidia %s | FileCheck %s --check-prefixes=CHECK,QUIRK
; RUN: %cocl --run-pass=read-group-registers --profile=nvidia+no-offsets-group-id %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,NO-QUIRK
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @position
; QUIRK-NEXT: builtin.GroupRegisterY
; NO-QUIRK-NEXT: builtin.GroupId
; CHECK-NEXT: builtin.LocalId
define i32 @position() {
  %block = call i32 @builtin.GroupId.u32(i32 1)
  %thread = call i32 @builtin.LocalId.u32(i32 1)
  %sum = add i32 %block, %thread
  ret i32 %sum
}

declare i32 @builtin.GroupId.u32(i32) memory(none)
declare i32 @builtin.LocalId.u32(i32) memory(none)
