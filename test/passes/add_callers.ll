; A function whose address is taken, and that has a callback's type, gets a kernel that is named by that address.
; RUN: %cocl --run-pass=add-callers %s | FileCheck %s --check-prefix=ALONE --implicit-check-not=ptx_kernel
; RUN: %cocl --run-pass=identify-functions,add-callers,lower-indirect-calls %s | FileCheck %s --implicit-check-not=ptx_kernel
target triple = "nvptx64-nvidia-cuda"

%pair = type { double, double }

; CHECK: @table = {{.*}} [ptr inttoptr (i64 [[LOAD:[0-9]+]] to ptr), ptr inttoptr (i64 [[STORE:[0-9]+]] to ptr), ptr
@table = addrspace(1) externally_initialized global [3 x ptr] [ptr @load, ptr @store, ptr @other_type]

define internal float @load(ptr %data, i64 %offset, ptr %info, ptr %shared) "cocl.identity"="1" {
  ret float 7.0
}
define internal void @store(ptr %data, i64 %offset, ptr byval(%pair) align 16 %value, ptr %info, ptr %shared) {
  ret void
}
define internal i32 @other_type(ptr %data, i64 %offset, ptr %info, ptr %shared) {
  ret i32 7
}
define float @address_not_taken(ptr %data, i64 %offset, ptr %info, ptr %shared) {
  ret float 1.0
}

; ALONE: ptx_kernel void @__cocl_load_r_70368744177680(
; ALONE: call float @load(
; CHECK: ptx_kernel void @__cocl_load_r_[[LOAD]](
; CHECK: store float 7.0
; CHECK: ptx_kernel void @__cocl_store_z_[[STORE]](
