// Warp operations where a warp is a sub-group of 32, for lower-sync. All lanes of the warp call this convergently,
// though perhaps with different masks.
#include "translator/library/sync/warp_semantics.h"

namespace cocl {

DEVICE uint32_t subGroupLane() OPENCL_PURE(u32, "get_sub_group_local_id()");
DEVICE uint32_t subGroupRead(uint32_t value, uint32_t lane) OPENCL_EFFECT(u32, "intel_sub_group_shuffle($0, $1)");
DEVICE uint32_t subGroupSum(uint32_t value) OPENCL_EFFECT(u32, "sub_group_reduce_add($0)");
DEVICE void subGroupBarrier() OPENCL_EFFECT(void, "sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)");

namespace {

// A warp for warp_semantics.h. All lanes must call each member function convergently.
struct SubGroup {
  uint32_t own;

  template <class Visit>
  INLINE void forEachLane(Visit visit) const {
#pragma nounroll
    for (uint32_t lane = 0; lane < kLanes; ++lane) visit(lane);
  }
  [[nodiscard]] INLINE uint32_t valueOf(uint32_t lane) const { return subGroupRead(own, lane); }
  [[nodiscard]] INLINE uint32_t votes() const { return subGroupSum(own != 0 ? 1U << subGroupLane() : 0); }
};

}  // namespace

// `operation` is a constant.
EXPORT __attribute__((always_inline)) uint32_t __cocl_sync_in_sub_group(SyncOperation operation, uint32_t mask,
                                                                        uint32_t value, uint32_t operand) {
  using enum SyncOperation;
  if (operation == Converge || operation == WarpSync) {
    subGroupBarrier();
    return ~0U;
  }
  return resultOf(SubGroup{value}, operation, kExchanges, mask, value, operand);
}

}  // namespace cocl
