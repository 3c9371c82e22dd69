// Warp operations where a warp is a sub-group of 32, for lower-sync. All its lanes call this together, though perhaps
// with different masks.
#include "translator/library/system/thread_geometry.h"

namespace cocl {

DEVICE uint32_t subGroupLane() OPENCL_PURE(u32, "get_sub_group_local_id()");
DEVICE uint32_t subGroupRead(uint32_t value, uint32_t lane) OPENCL_EFFECT(u32, "intel_sub_group_shuffle($0, $1)");
DEVICE uint32_t subGroupSum(uint32_t value) OPENCL_EFFECT(u32, "sub_group_reduce_add($0)");
DEVICE void subGroupBarrier() OPENCL_EFFECT(void, "sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)");

// `operation` is a constant.
EXPORT __attribute__((always_inline)) uint32_t __cocl_wait_in_sub_group(SyncOperation operation, uint32_t mask,
                                                                        uint32_t value, uint32_t operand) {
  using enum SyncOperation;
  if (operation == Converge || operation == WarpSync) {
    subGroupBarrier();
    return ~0U;
  }
  if (operation == Shuffle) return subGroupRead(value, operand);
  if (operation == Ballot) return mask & subGroupSum(value != 0 ? 1U << subGroupLane() : 0);

  uint32_t result = operation == Match ? 0 : identityOf(operation);
#pragma nounroll
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    const uint32_t other = subGroupRead(value, lane);
    if ((mask >> lane & 1) == 0) continue;
    result =
        operation == Match ? result | static_cast<uint32_t>(other == value) << lane : combine(operation, result, other);
  }
  return result;
}

}  // namespace cocl
