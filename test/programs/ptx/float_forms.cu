// Exact floating-point instructions and conversions. See forms.h.
#define FORMS(X)                                                         \
  X(F32, 0x3FC12BE2, "add.f32 d, a, b;")                                 \
  X(F32, 0xF479F6CD, "add.rz.f32 d, a, b;")                              \
  X(F32, 0xD179C35C, "sub.rm.f32 d, a, b;")                              \
  X(F32, 0x654D6559, "add.rn.ftz.f32 d, a, b;")                          \
  X(F32, 0x4E176695, "sub.sat.f32 d, a, b;")                             \
  X(F32, 0x07CAF045, "mul.rp.f32 d, a, b;")                              \
  X(F32, 0xF63F4C5C, "mul.rn.f32 d, a, b; add.rn.f32 d, d, c;")          \
  X(F32, 0x24B87968, "mul.rz.ftz.f32 d, a, b;")                          \
  X(F32, 0xBBDF2197, "mul.f32 d, a, 0f3FC00000;")                        \
  X(F64, 0x28B09C2C, "add.f64 D, A, -1.5e-3;")                           \
  X(F64, 0x284429F3, "add.rp.f64 D, A, B;")                              \
  X(F64, 0x9EF0E286, "mul.rm.f64 D, A, B;")                              \
  X(F32, 0xEAC11134, "fma.rn.f32 d, a, b, c;")                           \
  X(F32, 0x21FB0EBD, "fma.rz.f32 d, a, b, c;")                           \
  X(F32, 0x7016FCC1, "mad.rn.sat.f32 d, a, b, c;")                       \
  X(F64, 0x40E3A2F9, "fma.rn.f64 D, A, B, C;")                           \
  X(F64, 0x5237BAB4, "fma.rp.f64 D, A, B, C;")                           \
  X(F32, 0xCA31C120, "div.rn.f32 d, a, b;")                              \
  X(F32, 0x89760E07, "div.rm.f32 d, a, b;")                              \
  X(F64, 0xFEB523B2, "div.rz.f64 D, A, B;")                              \
  X(F32, 0x3B763253, "rcp.rp.f32 d, a;")                                 \
  X(F64, 0x7D079CAA, "rcp.rn.f64 D, A;")                                 \
  X(F32, 0xD0760B8C, "sqrt.rn.f32 d, a;")                                \
  X(F32, 0xA1FAB3A3, "sqrt.rz.ftz.f32 d, a;")                            \
  X(F64, 0x572D9229, "sqrt.rp.f64 D, A;")                                \
  X(F32, 0x0662467A, "abs.ftz.f32 d, a;")                                \
  X(F64, 0x0B44EA3C, "neg.f64 D, A;")                                    \
  X(F32, 0xB68343AC, "copysign.f32 d, a, b;")                            \
  X(F32, 0x8FAA07B9, "min.f32 d, a, b;")                                 \
  X(F32, 0x5ADA693C, "max.ftz.f32 d, a, b;")                             \
  X(F32, 0x7065D995, "max.NaN.f32 d, a, b;")                             \
  X(F64, 0x82CA3BEA, "max.f64 D, A, B;")                                 \
  X(Predicate, 0x12DB7285, "testp.finite.f32 q, a;")                     \
  X(Predicate, 0x19A7A48F, "testp.infinite.f64 q, A;")                   \
  X(Predicate, 0xBF139E2A, "testp.number.f32 q, a;")                     \
  X(Predicate, 0x79AF9432, "testp.notanumber.f64 q, A;")                 \
  X(Predicate, 0xA8782143, "testp.normal.f32 q, a;")                     \
  X(Predicate, 0x55F45289, "testp.subnormal.f64 q, A;")                  \
  X(Predicate, 0x0D7DB5FC, "setp.ne.f32 q, a, b;")                       \
  X(Predicate, 0xD7A8FB38, "setp.neu.f32 q, a, b;")                      \
  X(Predicate, 0xBB77623B, "setp.ltu.f64 q, A, B;")                      \
  X(Predicate, 0x08728D8F, "setp.ge.ftz.f32 q, a, b;")                   \
  X(Predicate, 0xC82D4C04, "setp.nan.and.f32 q, a, b, p;")               \
  X(Predicate, 0x401AA92B, "setp.num.f64 q, A, B;")                      \
  X(F32, 0x0BE70A9A, "set.gt.f32.f64 d, A, B;")                          \
  X(U32, 0x68A3BBD7, "set.leu.s32.f32 d, a, b;")                         \
  X(U32, 0x72ED723B, "slct.u32.f32 d, i, j, c;")                         \
  X(U32, 0x774FFF95, "slct.ftz.u32.f32 d, i, j, c;")                     \
  X(U32, 0xE20DB314, "cvt.rni.s32.f32 d, a;")                            \
  X(U32, 0xCA6FDD78, "cvt.rzi.u32.f32 d, a;")                            \
  X(U32, 0xA39C31C3, "cvt.rmi.ftz.s32.f32 d, a;")                        \
  X(U32, 0x58268180, "cvt.rpi.sat.u8.f32 d, a;")                         \
  X(U16, 0x8F475C07, "cvt.rni.s16.f32 w, a;")                            \
  X(U64, 0x93C72C06, "cvt.rzi.s64.f32 D, a;")                            \
  X(U64, 0xC9151DE4, "cvt.rpi.u64.f32 D, a;")                            \
  X(U32, 0xD5FDA0D8, "cvt.rmi.s32.f64 d, A;")                            \
  X(U32, 0x0B4CE9F5, "cvt.rni.u32.f64 d, A;")                            \
  X(U16, 0xF239788E, "cvt.rzi.s16.f64 w, A;")                            \
  X(U64, 0xEBACE008, "cvt.rni.u64.f64 D, A;")                            \
  X(F32, 0x0AFC2E65, "cvt.rni.f32.f32 d, a;")                            \
  X(F32, 0x6F8DCD00, "cvt.rpi.ftz.f32.f32 d, a;")                        \
  X(F32, 0x27C92266, "cvt.sat.f32.f32 d, a;")                            \
  X(F64, 0x9184A54C, "cvt.rzi.f64.f64 D, A;")                            \
  X(F32, 0x75D2F099, "cvt.rn.f32.s32 d, i;")                             \
  X(F32, 0x0322F33D, "cvt.rz.f32.u32 d, i;")                             \
  X(F32, 0xB6672A56, "cvt.rm.f32.s64 d, I;")                             \
  X(F32, 0xE7E49E1C, "cvt.rn.f32.u64 d, I;")                             \
  X(F32, 0xF572944C, "cvt.rp.f32.s8 d, i;")                              \
  X(F64, 0x401C2A63, "cvt.rp.f64.u64 D, I;")                             \
  X(F64, 0xEACEF395, "cvt.rz.f64.s32 D, i;")                             \
  X(F64, 0x37A0EB1B, "cvt.f64.f32 D, a;")                                \
  X(F64, 0xDBC51B16, "cvt.ftz.f64.f32 D, a;")                            \
  X(F32, 0xD5FAF290, "cvt.rn.f32.f64 d, A;")                             \
  X(F32, 0x90254670, "cvt.rp.f32.f64 d, A;")                             \
  X(F32, 0x90209D74, "cvt.rz.ftz.sat.f32.f64 d, A;")                     \
  X(F32, 0x52A0CD08, "cvt.rna.tf32.f32 d, a;")                           \
  X(F32, 0x4CD561E0, "cvt.f32.f16 d, x;")                                \
  X(F64, 0xE8526E46, "cvt.f64.f16 D, x;")                                \
  X(F32, 0x67C0D02A, "cvt.f32.bf16 d, x;")                               \
  X(F16, 0x8BBE2B9E, "cvt.rn.f16.f32 w, a;")                             \
  X(F16, 0xCC7B016B, "cvt.rz.f16.f32 w, a;")                             \
  X(F16, 0xA6EB3A7E, "cvt.rm.f16.f32 w, a;")                             \
  X(F16, 0xDD80A00D, "cvt.rn.relu.f16.f32 w, a;")                        \
  X(F16, 0xA46997D9, "cvt.rn.f16.f64 w, A;")                             \
  X(F16, 0xA876E1AB, "cvt.rp.f16.f64 w, A;")                             \
  X(F16, 0x1E12BA21, "cvt.rn.f16.s32 w, i;")                             \
  X(F16, 0x5CF7EB46, "cvt.rm.f16.s64 w, I;")                             \
  X(F16, 0x39A5E963, "cvt.rni.f16.f16 w, x;")                            \
  X(U32, 0x3E478204, "cvt.rzi.s32.f16 d, x;")                            \
  X(U64, 0xFA5776DE, "cvt.rni.u64.f16 D, x;")                            \
  X(Bf16, 0xF536DD55, "cvt.rn.bf16.f32 w, a;")                           \
  X(Bf16, 0x80710C9F, "cvt.rz.bf16.f32 w, a;")                           \
  X(F16x2, 0x0C7370CA, "cvt.rn.f16x2.f32 d, a, b;")                      \
  X(Bf16x2, 0xC2A41893, "cvt.rz.relu.bf16x2.f32 d, a, b;")               \
  X(F16, 0x7E5C7229, "add.f16 w, x, y;")                                 \
  X(F16x2, 0x3E900CD2, "sub.rn.sat.f16x2 d, h, g;")                      \
  X(F16x2, 0xCA078849, "mul.f16x2 d, h, g;")                             \
  X(F16x2, 0xC614E158, "add.ftz.f16x2 d, h, g;")                         \
  X(F16x2, 0xC1AE656F, "fma.rn.f16x2 d, h, g, e;")                       \
  X(F16, 0x8C0E86C0, "fma.rn.relu.f16 w, x, y, z;")                      \
  X(Bf16x2, 0x7C07C394, "fma.rn.bf16x2 d, h, g, e;")                     \
  X(F16x2, 0xDE49CD47, "neg.f16x2 d, h;")                                \
  X(Bf16, 0x39FC1B8E, "abs.bf16 w, x;")                                  \
  X(F16x2, 0x9E5BFB71, "min.f16x2 d, h, g;")                             \
  X(Bf16x2, 0x1A808937, "max.NaN.bf16x2 d, h, g;")                       \
  X(Predicate, 0x9D51A2E6, "setp.gtu.f16 q, x, y;")                      \
  X(Predicate, 0x76B16C76, "{ .reg .pred t; setp.lt.f16x2 t|q, h, g; }") \
  X(F16x2, 0x197C3213, "set.le.f16x2.f16x2 d, h, g;")                    \
  X(U32, 0xACCFD5C1, "set.equ.u32.f16x2 d, h, g;")                       \
  X(F16, 0x450666B7, "set.lt.f16.f32 w, a, b;")

#include "forms.h"

int main(int argc, char**) { return checkForms(argc > 1); }
