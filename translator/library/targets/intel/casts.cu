// OpenCL's saturating conversions give 0 for NaN, as CUDA's casts do, and are short on Intel's GPUs.
#include "translator/library/primitives.h"

namespace cocl {

DEVICE uint32_t convertToSigned(float) OPENCL_PURE(u32, "convert_int_sat($0)");
DEVICE uint32_t convertToUnsigned(float) OPENCL_PURE(u32, "convert_uint_sat($0)");

EXPORT __attribute__((always_inline)) uint32_t __cocl_clamp_to_signed(float x) { return convertToSigned(x); }
EXPORT __attribute__((always_inline)) uint32_t __cocl_clamp_to_unsigned(float x) { return convertToUnsigned(x); }

}  // namespace cocl
