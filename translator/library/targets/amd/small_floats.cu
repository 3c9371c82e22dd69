// AMD's minimum and maximum of halves take -0 to be less than +0, as CUDA's do.
#include "translator/library/intrinsics/small_floats.h"
#include "translator/library/intrinsics/small_floats_native.h"

namespace cocl {

PURE uint16_t __cocl_half_minimum(uint16_t a, uint16_t b) {
  return hasHalf() ? native::fmin(a, b) : minimum<Half>(a, b);
}
PURE uint16_t __cocl_half_maximum(uint16_t a, uint16_t b) {
  return hasHalf() ? native::fmax(a, b) : maximum<Half>(a, b);
}
PURE uint32_t __cocl_half2_minimum(uint32_t a, uint32_t b) {
  return hasHalf() ? native::fmin(a, b) : minimum<Half>(a, b);
}
PURE uint32_t __cocl_half2_maximum(uint32_t a, uint32_t b) {
  return hasHalf() ? native::fmax(a, b) : maximum<Half>(a, b);
}

}  // namespace cocl
