// The GPUs with Intel's matrix extension also have its conversion to bfloat16, which rounds to nearest even.
#include "translator/library/intrinsics/small_floats.h"

namespace cocl {

DEVICE uint32_t matrixWidth() TARGET_ITEM("matrix-width");
// clang-format off: a tag has no spaces
DEVICE uint16_t convertToBrain(float)
    OPENCL_PURE(u16+cl_intel_bfloat16_conversions, "intel_convert_bfloat16_as_ushort($0)");
// clang-format on

PURE uint16_t __cocl_bfloat16_narrow(float x) { return matrixWidth() != 0 ? convertToBrain(x) : Brain::narrow(x); }

}  // namespace cocl
