// The integer functions that are one instruction.
#include "cocl/integer_intrinsics.h"
#include "translator/library/targets/nvidia/ptx.h"

EXPORT unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  return PTX(unsigned, "=r", "prmt.b32 %0, %1, %2, %3;", "r"(low), "r"(high), "r"(selector & 0x7777));
}

#define DOT(name, instruction, Word)                                                  \
  EXPORT Word __cocl_##name(Word a, Word b, Word sum) {                               \
    return PTX(Word, "=r", instruction " %0, %1, %2, %3;", "r"(a), "r"(b), "r"(sum)); \
  }
DOT(dp4a_signed, "dp4a.s32.s32", int)
DOT(dp4a_unsigned, "dp4a.u32.u32", unsigned)
DOT(dp2a_lo_signed, "dp2a.lo.s32.s32", int)
DOT(dp2a_lo_unsigned, "dp2a.lo.u32.u32", unsigned)
DOT(dp2a_hi_signed, "dp2a.hi.s32.s32", int)
DOT(dp2a_hi_unsigned, "dp2a.hi.u32.u32", unsigned)

// Flipping the sign bits turns signed bytes into unsigned ones with the same differences.
constexpr unsigned kSignBits = 0x80808080;

EXPORT unsigned __vabsdiffu4(unsigned a, unsigned b) {
  return PTX(unsigned, "=r", "vabsdiff4.u32.u32.u32 %0, %1, %2, %3;", "r"(a), "r"(b), "r"(0));
}
EXPORT unsigned __vabsdiffs4(unsigned a, unsigned b) { return __vabsdiffu4(a ^ kSignBits, b ^ kSignBits); }

EXPORT unsigned __vsadu4(unsigned a, unsigned b) {
  return PTX(unsigned, "=r", "vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;", "r"(a), "r"(b), "r"(0));
}
EXPORT unsigned __vsads4(unsigned a, unsigned b) { return __vsadu4(a ^ kSignBits, b ^ kSignBits); }
