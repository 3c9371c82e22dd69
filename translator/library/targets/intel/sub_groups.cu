// Intel's own shuffles. Its compiler makes a plain move between registers of one with a constant distance.
#include "translator/library/sync/sub_group.h"

namespace cocl {

DEVICE uint32_t intelShuffle(uint32_t value, uint32_t item) OPENCL_EFFECT(u32, "intel_sub_group_shuffle($0, $1)");
DEVICE uint32_t intelShuffleXor(uint32_t value, uint32_t distance)
    OPENCL_EFFECT(u32, "intel_sub_group_shuffle_xor($0, $1)");
DEVICE uint32_t intelShuffleDown(uint32_t value, uint32_t next, uint32_t distance)
    OPENCL_EFFECT(u32, "intel_sub_group_shuffle_down($0, $1, $2)");

EXPORT uint32_t __cocl_sub_group_read(uint32_t value, uint32_t item) { return intelShuffle(value, item); }

EXPORT uint32_t __cocl_sub_group_read_xor(uint32_t value, uint32_t distance) {
  return intelShuffleXor(value, distance);
}

EXPORT uint32_t __cocl_sub_group_read_down(uint32_t value, uint32_t next, uint32_t /*item*/, uint32_t distance) {
  return intelShuffleDown(value, next, distance);
}

}  // namespace cocl
