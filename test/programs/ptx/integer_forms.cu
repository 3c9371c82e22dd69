// Integer, bit, comparison and video instructions. See forms.h.
#define FORMS(X)                                                                                                 \
  X(U32, 0xC2C90824, "add.s32 d, i, j;")                                                                         \
  X(U32, 0x0F2CB1A9, "add.sat.s32 d, i, j;")                                                                     \
  X(U16, 0xD1E4C41C, "add.u16 w, x, y;")                                                                         \
  X(U64, 0xF7FA174F, "sub.u64 D, I, J;")                                                                         \
  X(U32, 0xED85A3F2, "sub.sat.s32 d, i, j;")                                                                     \
  X(U32, 0x7E05DB4F, "add.cc.u32 d, i, j; addc.u32 d, k, 0;")                                                    \
  X(U32, 0xA599E846, "add.cc.u32 d, i, j; addc.cc.u32 d, k, i; addc.u32 d, d, j;")                               \
  X(U64, 0x482F228D, "add.cc.u64 D, I, J; addc.cc.s64 D, K, I; addc.u64 D, D, 0;")                               \
  X(U32, 0x399CB53D, "sub.cc.u32 d, i, j; subc.cc.u32 d, k, i; subc.u32 d, d, 0;")                               \
  X(U64, 0x68DD6472, "sub.cc.u64 D, I, J; subc.u64 D, K, 0;")                                                    \
  X(U32, 0x7F0D4565, "sub.cc.u32 d, i, j; addc.u32 d, 0, 0;")                                                    \
  X(U32, 0x6F7FC81A, "add.cc.u32 d, i, j; subc.u32 d, 0, 0;")                                                    \
  X(U32, 0xDB9F418D, "mad.lo.cc.u32 d, i, j, k; madc.hi.cc.u32 d, i, j, k; madc.lo.u32 d, d, 1, 0;")             \
  X(U32, 0x85C79E20, "mad.hi.cc.s32 d, i, j, k; addc.u32 d, d, 0;")                                              \
  X(U64, 0xDBE2054C, "mad.lo.cc.u64 D, I, J, K; madc.hi.u64 D, I, J, K;")                                        \
  X(U32, 0xCEC45944, "mul.lo.s32 d, i, j;")                                                                      \
  X(U32, 0x1BD833D9, "mul.hi.s32 d, i, j;")                                                                      \
  X(U32, 0xD40E190C, "mul.hi.u32 d, i, j;")                                                                      \
  X(U16, 0x31B5C5AE, "mul.hi.s16 w, x, y;")                                                                      \
  X(U64, 0x7E0CCF87, "mul.hi.s64 D, I, J;")                                                                      \
  X(U64, 0xF04827B8, "mul.hi.u64 D, I, J;")                                                                      \
  X(U32, 0xEE005468, "mul.wide.s16 d, x, y;")                                                                    \
  X(U64, 0xBF4AE766, "mul.wide.u32 D, i, j;")                                                                    \
  X(U64, 0x9052AC54, "mad.wide.s32 D, i, j, K;")                                                                 \
  X(U32, 0x1CD8C3B8, "mad.hi.sat.s32 d, i, j, k;")                                                               \
  X(U32, 0x2E250F86, "mul24.lo.s32 d, i, j;")                                                                    \
  X(U32, 0x2EFC3E4A, "mul24.hi.s32 d, i, j;")                                                                    \
  X(U32, 0x529D6763, "mul24.hi.u32 d, i, j;")                                                                    \
  X(U32, 0x3AA81582, "mad24.lo.u32 d, i, j, k;")                                                                 \
  X(U32, 0x8DB4889B, "mad24.hi.sat.s32 d, i, j, k;")                                                             \
  X(U32, 0xCCE8CB33, "sad.s32 d, i, j, k;")                                                                      \
  X(U64, 0x4999DCE7, "sad.u64 D, I, J, K;")                                                                      \
  X(U32, 0x7904E09A, "add.u32 d, n, 1; div.s32 d, i, d;")                                                        \
  X(U32, 0xAD375A8D, "sub.u32 d, -2, n; rem.s32 d, i, d;")                                                       \
  X(U64, 0xC9BA7839, "or.b64 D, J, 1; div.u64 D, I, D;")                                                         \
  X(U16, 0xAF7BAC7F, "or.b16 w, y, 1; rem.u16 w, x, w;")                                                         \
  X(U32, 0x212B461F, "abs.s32 d, i;")                                                                            \
  X(U64, 0xC3FC6E5F, "neg.s64 D, I;")                                                                            \
  X(U32, 0x6B7D226F, "min.s32 d, i, j;")                                                                         \
  X(U64, 0xF76F5E02, "max.u64 D, I, J;")                                                                         \
  X(U16, 0xBBC03237, "max.s16 w, x, y;")                                                                         \
  X(U32, 0x99A81798, "dp4a.s32.u32 d, i, j, k;")                                                                 \
  X(U32, 0xF7768CAD, "dp4a.u32.u32 d, i, j, k;")                                                                 \
  X(U32, 0x1F3A3690, "dp2a.lo.s32.s32 d, i, j, k;")                                                              \
  X(U32, 0x474539D2, "dp2a.hi.u32.s32 d, i, j, k;")                                                              \
  X(U32, 0x48AF30AA, "and.b32 d, i, j; or.b32 d, d, k; xor.b32 d, d, h; not.b32 d, d;")                          \
  X(U64, 0x2DD9CA0E, "cnot.b64 D, I;")                                                                           \
  X(Predicate, 0xC4D8C8FA, "setp.lt.s32 q, i, j; xor.pred q, q, p; not.pred q, q;")                              \
  X(U32, 0x8543BD02, "lop3.b32 d, i, j, k, 0x1B;")                                                               \
  X(U32, 0x4395E8A9, "lop3.b32 d, i, 0x0F0F0F0F, k, (0xF0 & 0xCC) | 0xAA;")                                      \
  X(U32, 0x67C418AF, "shl.b32 d, i, n;")                                                                         \
  X(U32, 0xBF736BF7, "shr.s32 d, i, n;")                                                                         \
  X(U32, 0xB6FC44E3, "shr.b32 d, i, j;")                                                                         \
  X(U16, 0x73521CD7, "shr.s16 w, x, n;")                                                                         \
  X(U16, 0x094D07CA, "shl.b16 w, x, n;")                                                                         \
  X(U64, 0xAE9B2804, "shl.b64 D, I, n;")                                                                         \
  X(U64, 0x90F80E87, "shr.s64 D, I, n;")                                                                         \
  X(U32, 0x5836F904, "shf.l.wrap.b32 d, i, j, n;")                                                               \
  X(U32, 0x0EC5BADF, "shf.l.clamp.b32 d, i, j, n;")                                                              \
  X(U32, 0xBA264118, "shf.r.wrap.b32 d, i, j, k;")                                                               \
  X(U32, 0x0822030E, "shf.r.clamp.b32 d, i, j, k;")                                                              \
  X(U32, 0x8D84045C, "popc.b64 d, I;")                                                                           \
  X(U32, 0x5DF8733B, "clz.b32 d, i;")                                                                            \
  X(U32, 0xA1DBFF59, "clz.b64 d, I;")                                                                            \
  X(U64, 0x9989392D, "brev.b64 D, I;")                                                                           \
  X(U32, 0x700F0968, "bfind.u32 d, i;")                                                                          \
  X(U32, 0x80CC028A, "bfind.s32 d, i;")                                                                          \
  X(U32, 0xA5AB043C, "bfind.shiftamt.s64 d, I;")                                                                 \
  X(U32, 0x1B6635D6, "bfind.shiftamt.u32 d, i;")                                                                 \
  X(U32, 0x434D33FB, "and.b32 d, n, 31; { .reg .s32 t; rem.u32 t, m, 9; sub.s32 t, t, 4; fns.b32 d, i, d, t; }") \
  X(U32, 0xC463E56C, "bfe.u32 d, i, n, m;")                                                                      \
  X(U32, 0x6D9B5F2C, "bfe.s32 d, i, n, m;")                                                                      \
  X(U32, 0x89D88688, "bfe.s32 d, i, j, k;")                                                                      \
  X(U64, 0x7C428390, "bfe.u64 D, I, n, m;")                                                                      \
  X(U64, 0x72B5DAF1, "bfe.s64 D, I, n, m;")                                                                      \
  X(U32, 0x5F80A5B5, "bfi.b32 d, i, j, n, m;")                                                                   \
  X(U32, 0xC14C1F2F, "bfi.b32 d, h, g, j, k;")                                                                   \
  X(U64, 0x54200563, "bfi.b64 D, I, J, n, m;")                                                                   \
  X(U32, 0x6580D489, "szext.wrap.s32 d, i, n;")                                                                  \
  X(U32, 0x91DD90EF, "szext.clamp.u32 d, i, n;")                                                                 \
  X(U32, 0xF7561293, "szext.clamp.s32 d, i, n;")                                                                 \
  X(U32, 0xF77ACFD8, "bmsk.wrap.b32 d, n, m;")                                                                   \
  X(U32, 0x137F381A, "bmsk.clamp.b32 d, n, m;")                                                                  \
  X(U32, 0x89913794, "prmt.b32 d, i, j, k;")                                                                     \
  X(U32, 0x2F462E24, "prmt.b32.f4e d, i, j, n;")                                                                 \
  X(U32, 0x3EEB5E8A, "prmt.b32.b4e d, i, j, n;")                                                                 \
  X(U32, 0xAB6E4005, "prmt.b32.rc8 d, i, j, n;")                                                                 \
  X(U32, 0x3F5A2ECB, "prmt.b32.ecl d, i, j, n;")                                                                 \
  X(U32, 0x4D6008D9, "prmt.b32.ecr d, i, j, n;")                                                                 \
  X(U32, 0xEC9E29D5, "prmt.b32.rc16 d, i, j, n;")                                                                \
  X(Predicate, 0x0BDFA04C, "setp.le.s64 q, I, J;")                                                               \
  X(Predicate, 0x7F0D4565, "setp.hs.u32 q, i, j;")                                                               \
  X(Predicate, 0xADFF949D, "setp.ne.b16 q, x, 0;")                                                               \
  X(Predicate, 0x54EB5A3B, "setp.gt.and.s32 q, i, j, !p;")                                                       \
  X(Predicate, 0x3AA49D08, "{ .reg .pred t; setp.lo.or.u32 t|q, i, j, p; }")                                     \
  X(U32, 0xF38A4273, "set.ge.u32.s32 d, i, j;")                                                                  \
  X(F32, 0xFF71C59F, "set.eq.xor.f32.u64 d, I, 0, p;")                                                           \
  X(U32, 0xA813A5EB, "selp.b32 d, i, -7, p;")                                                                    \
  X(U64, 0x167C39ED, "slct.u64.s32 D, I, J, k;")                                                                 \
  X(U64, 0x8486E4A0, "mov.b64 D, {x, y, z, x};")                                                                 \
  X(U32, 0x7E1686CB, "mov.b64 {_, d}, I;")                                                                       \
  X(U16, 0x7D0DC6BC, "{ .reg .b8 t<4>; mov.b32 {t0, t1, t2, t3}, i; mov.b16 w, {t3, t1}; }")                     \
  X(U32, 0x587FFA4E, "cvt.s32.s8 d, i;")                                                                         \
  X(U32, 0x587FFA4E, "cvt.s8.u32 d, i;")                                                                         \
  X(U64, 0x967F123B, "cvt.u64.s16 D, x;")                                                                        \
  X(U32, 0x6B6D13D7, "cvt.sat.u8.s32 d, i;")                                                                     \
  X(U32, 0xD1435FDE, "cvt.sat.s16.u64 d, I;")                                                                    \
  X(U32, 0x36FA6043, "cvt.sat.s32.s64 d, I;")                                                                    \
  X(U32, 0x1D789F55, "cvt.sat.s32.u32 d, i;")                                                                    \
  X(U64, 0xBA68AD39, "cvt.sat.u64.s32 D, i;")                                                                    \
  X(U32, 0x703E1FBB, "cvt.pack.sat.s16.s32 d, i, j;")                                                            \
  X(U32, 0x48DE0701, "cvt.pack.sat.u8.s32.b32 d, i, j, k;")                                                      \
  X(U32, 0xD4240A36, "cvt.pack.sat.s4.s32.b32 d, i, j, k;")                                                      \
  X(U32, 0xDF5BFA59, "vadd.u32.u32.u32.add d, i, j, k;")                                                         \
  X(U32, 0x3A88354F, "vadd.s32.u32.s32.sat d, i, j;")                                                            \
  X(U32, 0x56498491, "vadd.s32.s32.u32.sat.min d, i.h1, j.b2, k;")                                               \
  X(U32, 0x32C84CA1, "vsub.s32.s32.s32 d.b0, i, j, k;")                                                          \
  X(U32, 0x7100D060, "vabsdiff.u32.s32.s32 d, i, j;")                                                            \
  X(U32, 0xE9A8E459, "vabsdiff.u32.u32.u32.max d, i.h0, j.h1, k;")                                               \
  X(U32, 0x703E4011, "vmin.s32.s32.s32.min d, i, j, k;")                                                         \
  X(U32, 0x66DD5B46, "vmax.u32.u32.u32.max d, i, j, k;")                                                         \
  X(U32, 0xC7D4B721, "vmax.s32.s32.u32.sat d, i, j;")                                                            \
  X(U32, 0xDB348620, "vshl.u32.u32.u32.clamp.add d, i, n, k;")                                                   \
  X(U32, 0xAF063C32, "vshr.u32.u32.u32.clamp.add d, i, n, k;")                                                   \
  X(U32, 0xFD327677, "vshr.s32.s32.u32.wrap d, i.h1, j.b0;")                                                     \
  X(U32, 0x05BA8ADE, "vshl.s32.s32.u32.sat.wrap d, i.b0, n;")                                                    \
  X(U32, 0xCC535ABA, "vshl.u32.u32.u32.sat.clamp d, i, n;")                                                      \
  X(U32, 0x7B6F3D5D, "vset.s32.u32.lt d, i, j;")                                                                 \
  X(U32, 0x0C8E3391, "vset.u32.u32.ne.add d, i.b3, j.b3, k;")                                                    \
  X(U32, 0x3DD8FB11, "vmad.u32.u32.u32 d, i.h0, j.b1, k;")                                                       \
  X(U32, 0x7D9C89F3, "vmad.s32.s32.u32.sat d, -i, j.h0, k;")                                                     \
  X(U32, 0x4F3695E4, "vmad.s32.s32.s32.shr7 d, i.h1, j.h0, -k;")                                                 \
  X(U32, 0x00B0C5AF, "vmad.u32.u32.u32.po.sat.shr15 d, i, j, k;")                                                \
  X(U32, 0xFA3E8628, "vadd2.s32.s32.s32.sat d, i, j, k;")                                                        \
  X(U32, 0x896F0834, "vsub2.u32.u32.s32.sat d.h0, i.h01, j.h20, k;")                                             \
  X(U32, 0xF0759E57, "vavrg2.s32.s32.s32 d, i, j, k;")                                                           \
  X(U32, 0x5634CE0C, "vabsdiff2.u32.u32.u32.add d, i, j, k;")                                                    \
  X(U32, 0x140DF9C0, "vmin2.s32.s32.u32.add d.h1, i, j, k;")                                                     \
  X(U32, 0xB609D499, "vset2.s32.s32.ge d, i, j, k;")                                                             \
  X(U32, 0x9F8B688F, "vadd4.u32.u32.u32.sat d, i, j, k;")                                                        \
  X(U32, 0xD8F47624, "vsub4.s32.s32.s32 d.b310, i.b0123, j.b7250, k;")                                           \
  X(U32, 0x05319401, "vavrg4.u32.u32.u32 d, i, j, k;")                                                           \
  X(U32, 0xC2EF0E57, "vabsdiff4.u32.u32.u32.add d, i, j, k;")                                                    \
  X(U32, 0x869B8548, "vabsdiff4.s32.s32.s32.sat d, i, j, k;")                                                    \
  X(U32, 0xAAC645AD, "vmax4.s32.s32.s32 d, i, j, k;")                                                            \
  X(U32, 0xAA0F79C3, "vset4.u32.s32.gt.add d.b20, i, j, k;")

#include "forms.h"

int main(int argc, char**) { return checkForms(argc > 1); }
