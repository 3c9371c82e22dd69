// Warp operations on sub-groups, at sync points where the whole warp is convergent.
#include "translator/library/sync/sub_group.h"

namespace cocl {

ACROSS_LANES(read)(LaneRead* lanes) {
  uint32_t read[kMostLanesInItem] = {};
  forEachLaneInItem([&](uint32_t reader) {
    const uint32_t wanted = lanes[reader].lane % kLanes;
    forEachLaneInItem([&](uint32_t owner) {
      const uint32_t value = __cocl_sub_group_read(lanes[owner].value, firstItemOfWarp() + (wanted % subGroupWidth()));
      read[reader] = wanted / subGroupWidth() == owner ? value : read[reader];
    });
  });
  forEachLaneInItem([&](uint32_t reader) { lanes[reader].value = read[reader]; });
}

struct PatternRead {
  uint32_t value;
  uint32_t lane;  // the caller's own
  ShufflePattern pattern;
  uint32_t number;
};

ACROSS_LANES(read_pattern)(PatternRead* lanes) {
  const uint32_t item = lanes->lane % subGroupWidth();
  const uint32_t distance = lanes->number % subGroupWidth();
  const uint32_t whole = lanes->number / subGroupWidth();
  const auto valueOf = [&](uint32_t wanted) {
    uint32_t value = 0;
    forEachLaneInItem([&](uint32_t index) { value = index == wanted % lanesInItem() ? lanes[index].value : value; });
    return value;
  };
  uint32_t read[kMostLanesInItem] = {};
  forEachLaneInItem([&](uint32_t index) {
    if (lanes->pattern == ShufflePattern::Broadcast) {
      read[index] = index == 0 ? __cocl_sub_group_read(valueOf(whole), firstItemOfWarp() + distance) : read[0];
    } else if (lanes->pattern == ShufflePattern::Butterfly) {
      read[index] =
          distance == 0 ? valueOf(index ^ whole) : __cocl_sub_group_read_xor(valueOf(index ^ whole), distance);
    } else {
      read[index] = distance == 0 ? valueOf(index + whole)
                                  : __cocl_sub_group_read_down(valueOf(index + whole), valueOf(index + whole + 1), item,
                                                               distance);
    }
  });
  forEachLaneInItem([&](uint32_t index) { lanes[index].value = read[index]; });
}

ACROSS_LANES(ballot)(uint32_t* lanes) {
  uint32_t votes = 0;
  forEachLaneInItem([&](uint32_t index) {
    votes |= static_cast<uint32_t>(__cocl_sub_group_ballot(lanes[index] != 0) >> firstItemOfWarp())
             << (index * subGroupWidth() % kLanes);
  });
  forEachLaneInItem([&](uint32_t index) { lanes[index] = votes; });
}

ACROSS_LANES(fence)() { __cocl_sub_group_fence(); }

ACROSS_LANES(reduce)(LaneReduction* lanes) {
  const SyncOperation operation = lanes->operation;
  uint32_t result = identityOf(operation);
  forEachLaneInItem([&](uint32_t index) { result = combine(operation, result, lanes[index].value); });
  result = __cocl_sub_group_reduce(operation, result);
  forEachLaneInItem([&](uint32_t index) { lanes[index].value = result; });
}

// For a shuffle in a whole warp. The last two are constants.
EXPORT __attribute__((always_inline)) uint32_t __cocl_shuffle_in_pattern(uint32_t value, ShufflePattern pattern,
                                                                         uint32_t number) {
  PatternRead own{value, laneInWarp(), pattern, number};
  __cocl_across_lanes_read_pattern(&own);
  return own.value;
}

// `operation` is a constant, and so is `wholeWarps`, which may be known where the block's size is not.
EXPORT __attribute__((always_inline)) uint32_t __cocl_sync_in_sub_group(SyncOperation operation, uint32_t mask,
                                                                        uint32_t value, uint32_t operand,
                                                                        bool wholeWarps) {
  const SubGroupWarp warp{value, wholeWarps ? kLanes : sizeOfWarp()};
  if (!isAmong(operation, kExchanges)) {
    fenceLanes();
    return warp.existing();
  }
  return resultOf(warp, operation, kExchanges, mask & warp.existing(), value,
                  sourceLane(operand, laneInWarp(), warp.size));
}

}  // namespace cocl
