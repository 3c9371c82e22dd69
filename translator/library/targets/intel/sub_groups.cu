// Intel's own shuffle, which its drivers have had for longer than the Khronos one.
#include "translator/library/sync/sub_group.h"

namespace cocl {

DEVICE uint32_t intelShuffle(uint32_t value, uint32_t item) OPENCL_EFFECT(u32, "intel_sub_group_shuffle($0, $1)");

EXPORT uint32_t __cocl_sub_group_read(uint32_t value, uint32_t item) { return intelShuffle(value, item); }

}  // namespace cocl
