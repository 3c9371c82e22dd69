// AMD's conversions to 32-bit integers clamp, and give 0 for NaN, as its ISA manuals state.
#include "translator/library/primitives.h"

// To the driver's optimiser a cast that overflows is undefined, so empty assembly hides the operand and the result from
// it. The instruction itself is not written as assembly, since the compiler would then leave out the waits that it
// needs after a transcendental or a matrix instruction.
#define HIDDEN_CAST(type) \
  "({ float x = $0; __asm__(\"\" : \"+v\"(x)); " type " n = (" type ")x; __asm__(\"\" : \"+v\"(n)); n; })"

namespace cocl {

DEVICE uint32_t convertToSigned(float) OPENCL_PURE(u32, HIDDEN_CAST("int"));
DEVICE uint32_t convertToUnsigned(float) OPENCL_PURE(u32, HIDDEN_CAST("uint"));

EXPORT __attribute__((always_inline)) uint32_t __cocl_clamp_to_signed(float x) { return convertToSigned(x); }
EXPORT __attribute__((always_inline)) uint32_t __cocl_clamp_to_unsigned(float x) { return convertToUnsigned(x); }

}  // namespace cocl
