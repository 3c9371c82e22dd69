# A fetch asks only for the channels up to the last that is used.
# RUN: grep -v '^#' %s > %t.ptx
# RUN: %cocl --emit=llvm %t.ptx | FileCheck %s
# CHECK: call {{.*}}sampleTextureILi1ELb1ELi2E
# CHECK: call {{.*}}fetchTexelILi2E
# CHECK: call {{.*}}sampleTextureILi4ELb0ELi1E
.version 8.0
.target sm_80
.address_size 64
.visible .entry fetch(.param .u64 texture, .param .u64 out) {
  .reg .b32 a, b, c, d;
  .reg .b64 handle, to;
  ld.param.u64 handle, [texture];
  ld.param.u64 to, [out];
  tex.2d.v4.f32.f32 {a, b, c, d}, [handle, {0.5, 0.5}];
  tex.1d.v4.s32.s32 {a, b, c, d}, [handle, {a}];
  tex.1d.v4.u32.f32 {a, b, c, d}, [handle, {b}];
  st.global.b32 [to], c;
}
