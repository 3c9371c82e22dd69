// Sub-group functions as the Khronos extensions have them; see sub_group.h. Shuffles and ballots need not be made by
// the whole sub-group, so the two warps in one of 64 may go different ways.
#include "translator/library/sync/sub_group.h"

namespace cocl {

DEVICE bool barrierStopsGroup() TARGET_ITEM("sub-group-barrier-stops-group");

DEVICE uint32_t khronosShuffle(uint32_t value, uint32_t item)
    OPENCL_EFFECT(u32 + opencl_c_2, "sub_group_shuffle($0, $1)");
DEVICE uint32_t khronosShuffleXor(uint32_t value, uint32_t distance)
    OPENCL_EFFECT(u32 + opencl_c_2, "sub_group_shuffle_xor($0, $1)");
DEVICE uint32_t khronosBallot32(uint32_t vote) OPENCL_EFFECT(u32 + opencl_c_2, "sub_group_ballot((int)$0).x");
DEVICE uint64_t khronosBallot64(uint32_t vote)
    OPENCL_EFFECT(u64 + opencl_c_2, "as_ulong(sub_group_ballot((int)$0).xy)");
DEVICE uint32_t khronosSum(uint32_t value) OPENCL_EFFECT(u32 + opencl_c_2, "sub_group_reduce_add($0)");
DEVICE uint32_t khronosMin(uint32_t value) OPENCL_EFFECT(u32 + opencl_c_2, "sub_group_reduce_min($0)");
DEVICE uint32_t khronosMax(uint32_t value) OPENCL_EFFECT(u32 + opencl_c_2, "sub_group_reduce_max($0)");
DEVICE void khronosBarrier()
    OPENCL_EFFECT(void + opencl_c_2, "sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)");
DEVICE void khronosFence() OPENCL_EFFECT(
    void + opencl_c_2,
    "atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_sub_group)");

EXPORT uint32_t __cocl_sub_group_read(uint32_t value, uint32_t item) { return khronosShuffle(value, item); }

EXPORT uint32_t __cocl_sub_group_read_xor(uint32_t value, uint32_t distance) {
  return khronosShuffleXor(value, distance);
}

EXPORT uint32_t __cocl_sub_group_read_down(uint32_t value, uint32_t next, uint32_t item, uint32_t distance) {
  // Each item is read by one other, so it can choose what to give.
  return __cocl_sub_group_read(item >= distance ? value : next, (item + distance) % subGroupWidth());
}

EXPORT uint64_t __cocl_sub_group_ballot(bool vote) {
  return subGroupWidth() > kLanes ? khronosBallot64(vote) : khronosBallot32(vote);
}

EXPORT void __cocl_sub_group_fence() {
  if (subGroupWidth() <= kLanes && !barrierStopsGroup()) return khronosBarrier();
  // A barrier would wait for other warps. A ballot brings the lanes of this one together.
  khronosFence();
  khronosBallot64(1);
  khronosFence();
}

EXPORT bool __cocl_sub_group_reduces(SyncOperation operation) {
  using enum SyncOperation;
  return isAmong(operation, bitOf(ReduceAdd) | bitOf(ReduceMin) | bitOf(ReduceMax));
}

EXPORT uint32_t __cocl_sub_group_reduce(SyncOperation operation, uint32_t value) {
  if (operation == SyncOperation::ReduceAdd) return khronosSum(value);
  return operation == SyncOperation::ReduceMin ? khronosMin(value) : khronosMax(value);
}

}  // namespace cocl
