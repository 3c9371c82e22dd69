// Scalar instructions that need a later PTX than 7.0, or a later GPU than sm_80. See forms.h.
// flags: -arch=sm_90
#define FORMS(X)                                                           \
  X(F32, 0x724E1706, "min.xorsign.abs.f32 d, a, b;")                       \
  X(F16x2, 0xAF925135, "max.NaN.xorsign.abs.f16x2 d, h, g;")               \
  X(F16, 0x3AAC9F60, "cvt.rn.satfinite.f16.f32 w, a;")                     \
  X(Bf16x2, 0x230DA0A5, "cvt.rn.relu.satfinite.bf16x2.f32 d, a, b;")       \
  X(F32, 0x096B2983, "cvt.rna.satfinite.tf32.f32 d, a;")                   \
  X(U16, 0xF3B39C94, "cvt.rn.satfinite.e4m3x2.f32 w, a, b;")               \
  X(U16, 0xD04A0BEF, "cvt.rn.satfinite.relu.e5m2x2.f32 w, a, b;")          \
  X(U16, 0x5B09A82C, "cvt.rn.satfinite.e5m2x2.f16x2 w, h;")                \
  X(F16x2, 0xF79E27FB, "cvt.u16.u32 w, i; cvt.rn.f16x2.e4m3x2 d, w;")      \
  X(F16x2, 0x471E98D8, "cvt.u16.u32 w, i; cvt.rn.relu.f16x2.e5m2x2 d, w;") \
  X(Predicate, 0x49DE081B, "lop3.and.b32 d|q, i, j, k, 0x80, p;")          \
  X(U32, 0x628117DF, "lop3.or.b32 d|q, i, j, k, 0x40, p; @q add.u32 d, d, 1;")

#include "forms.h"

int main(int argc, char**) { return checkForms(argc > 1); }
