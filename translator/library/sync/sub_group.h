// What a target's sub-groups can do, and how a warp lies in them. One of 64 holds two warps. In one of 8 or 16 each
// work-item runs several lanes: item i has lanes i, i + width and so on; see sync/fold_block.cpp.
#pragma once

#include "translator/library/sync/scratch.h"

namespace cocl {

DEVICE uint32_t subGroupWidth() TARGET_ITEM("sub-group-width");

// A target may replace these. Each is called by all the work-items of a warp. `item` counts from the sub-group's first.
EXPORT uint32_t __cocl_sub_group_read(uint32_t value, uint32_t item);
// These two take a constant distance. The second reads from the item that is so much higher than the caller's `item`,
// and past the last from the start of `next`. Its sub-group is at most a warp.
EXPORT uint32_t __cocl_sub_group_read_xor(uint32_t value, uint32_t distance);
EXPORT uint32_t __cocl_sub_group_read_down(uint32_t value, uint32_t next, uint32_t item, uint32_t distance);
EXPORT uint64_t __cocl_sub_group_ballot(bool vote);
// Orders the accesses of the warp's lanes.
EXPORT void __cocl_sub_group_fence();
// Only where __cocl_sub_group_reduces says so, and all of the sub-group calls it.
EXPORT uint32_t __cocl_sub_group_reduce(SyncOperation operation, uint32_t value);
EXPORT bool __cocl_sub_group_reduces(SyncOperation operation);

inline constexpr uint32_t kMostLanesInItem = 4;

INLINE uint32_t lanesInItem() { return subGroupWidth() < kLanes ? kLanes / subGroupWidth() : 1; }
INLINE uint32_t firstItemOfWarp() {
  return subGroupWidth() > kLanes ? threadRank() % subGroupWidth() / kLanes * kLanes : 0;
}

// The loop is unrolled, so that the records of a work-item's lanes stay in registers.
template <class Visit>
INLINE void forEachLaneInItem(Visit visit) {
#pragma unroll
  for (uint32_t index = 0; index < kMostLanesInItem; ++index) {
    if (index < lanesInItem()) visit(index);
  }
}

// Starts the definition of a function that all lanes of a warp call together, each with a variable of its own
// or with no argument. It runs
// once for each work-item, and then finds the variables of the item's lanes in an array. So it must not ask which
// thread it is, unless an item has only one lane.
#define ACROSS_LANES(name) EXPORT __attribute__((noinline)) void __cocl_across_lanes_##name

struct LaneRead {
  uint32_t value;  // the lane's own, and then the one that it has read
  uint32_t lane;
};

struct LaneReduction {
  uint32_t value;
  SyncOperation operation;
};

ACROSS_LANES(read)(LaneRead* lanes);
ACROSS_LANES(ballot)(uint32_t* lanes);
ACROSS_LANES(fence)();
ACROSS_LANES(reduce)(LaneReduction* lanes);

// All lanes must call these convergently.
INLINE uint32_t readLane(uint32_t value, uint32_t lane) {
  LaneRead own{value, lane};
  __cocl_across_lanes_read(&own);
  return own.value;
}

INLINE uint32_t lanesVoting(bool vote) {
  uint32_t own = vote ? 1 : 0;
  __cocl_across_lanes_ballot(&own);
  // An item's variables for the lanes that an incomplete warp lacks hold anything.
  return lanesInItem() > 1 ? own & existingLanes() : own;
}

INLINE void fenceLanes() { __cocl_across_lanes_fence(); }

// A warp for warp_semantics.h.
struct SubGroupWarp {
  uint32_t own;
  uint32_t size = sizeOfWarp();

  template <class Visit>
  INLINE void forEachLane(Visit visit) const {
#pragma nounroll
    for (uint32_t lane = 0; lane < size; ++lane) visit(lane);
  }
  [[nodiscard]] INLINE uint32_t existing() const { return ~0U >> (kLanes - size); }
  [[nodiscard]] INLINE uint32_t valueOf(uint32_t lane) const { return readLane(own, lane); }
  [[nodiscard]] INLINE uint32_t votes() const { return lanesVoting(own != 0); }

  // Calls visit(key, lanes) for each different key that the lanes have.
  template <class Visit>
  INLINE void forEachKey(uint32_t key, Visit visit) const {
    uint32_t left = existing();
    do {
      const uint32_t leading = readLane(key, __builtin_ctz(left));
      const uint32_t lanes = lanesVoting(key == leading);
      visit(leading, lanes);
      left &= ~lanes;
    } while (left != 0);
  }

  [[nodiscard]] INLINE uint32_t peers(uint32_t value) const {
    uint32_t found = 0;
    forEachKey(value, [&](uint32_t key, uint32_t lanes) { found = key == value ? lanes : found; });
    return found;
  }

  [[nodiscard]] INLINE uint32_t reduce(SyncOperation operation, uint32_t participants) const {
    uint32_t result = 0;
    forEachKey(participants, [&](uint32_t key, uint32_t /*lanes*/) {
      const uint32_t ofKey = reduceAll(operation, has(key, laneInWarp()) ? own : identityOf(operation));
      result = key == participants ? ofKey : result;
    });
    return result;
  }

  [[nodiscard]] INLINE uint32_t reduceAll(SyncOperation operation, uint32_t value) const {
    if (threadsInBlock() % kLanes == 0 && subGroupWidth() <= kLanes && __cocl_sub_group_reduces(operation)) {
      LaneReduction reduction{value, operation};
      __cocl_across_lanes_reduce(&reduction);
      return reduction.value;
    }
#pragma unroll
    for (uint32_t distance = kLanes / 2; distance > 0; distance /= 2) {
      const uint32_t higher = laneInWarp() + distance;
      const uint32_t theirs = readLane(value, sourceLane(higher, laneInWarp(), size));
      value = combine(operation, value, higher < size ? theirs : identityOf(operation));
    }
    return readLane(value, 0);
  }
};

}  // namespace cocl
