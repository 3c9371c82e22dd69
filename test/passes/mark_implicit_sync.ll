; RUN: %cocl --run-pass=mark-implicit-sync %s | FileCheck %s
; RUN: %cocl --run-pass=mark-implicit-sync --profile=nvidia %s | FileCheck %s --check-prefix=NVIDIA
target triple = "nvptx64-nvidia-cuda"

; NVIDIA-NOT: __cocl_sync
@tile = internal addrspace(3) global [64 x i32] undef

; CHECK-LABEL: @lockstep
; CHECK-NEXT: @__cocl_sync(i32 [[CONVERGE:[0-9]+]],
; CHECK-NEXT: load volatile
; CHECK-NEXT: @__cocl_sync(i32 [[CONVERGE]],
; CHECK-NEXT: store volatile i32 %v, ptr addrspace(3)
; CHECK-NEXT: @__cocl_sync(i32 [[CONVERGE]],
; CHECK-NEXT: store volatile i32 %v, ptr %global
; CHECK-NEXT: ret void
define ptx_kernel void @lockstep(ptr %global) {
  %v = load volatile i32, ptr addrspace(3) @tile
  store volatile i32 %v, ptr addrspace(3) @tile
  store volatile i32 %v, ptr %global
  ret void
}

; CHECK-LABEL: @takes_lock
; CHECK: @__cocl_sync
define ptx_kernel void @takes_lock(ptr %lock) {
  br label %spin
spin:
  %pair = cmpxchg ptr %lock, i32 0, i32 1 monotonic monotonic
  %taken = extractvalue { i32, i1 } %pair, 1
  br i1 %taken, label %end, label %spin
end:
  ret void
}

; CHECK-LABEL: @lock_free
; CHECK-NOT: @__cocl_sync
; CHECK: ret void
define ptx_kernel void @lock_free(ptr %cell) {
start:
  br label %retry
retry:
  %guess = phi i32 [ 0, %start ], [ %seen, %retry ]
  %tripled = mul i32 %guess, 3
  %pair = cmpxchg ptr %cell, i32 %guess, i32 %tripled monotonic monotonic
  %seen = extractvalue { i32, i1 } %pair, 0
  %swapped = extractvalue { i32, i1 } %pair, 1
  br i1 %swapped, label %end, label %retry
end:
  ret void
}
