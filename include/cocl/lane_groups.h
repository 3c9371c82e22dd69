// Cooperative groups of any lanes of one warp.
#pragma once

#include "groups.h"

namespace cooperative_groups {
namespace details {

__COCL_MEMBER unsigned ownLane() { return __nvvm_read_ptx_sreg_laneid(); }
__COCL_MEMBER unsigned rankAmong(unsigned lanes) { return __popc(lanes & __nvvm_read_ptx_sreg_lanemask_lt()); }

// What all groups within a warp can do. Their masks have a bit for each rank, which Group::__byRank arranges.
template <class Group>
class LaneGroup : public thread_group {
 public:
  __COCL_GROUP_SCOPE(block)

  __COCL_MEMBER LaneGroup(unsigned lanes, unsigned size, unsigned rank)
      : thread_group(Kind::kLanes, size, rank, lanes) {}

  __COCL_MEMBER void sync() const { __syncwarp(lanes()); }
  __COCL_MEMBER int any(int predicate) const { return __any_sync(lanes(), predicate); }
  __COCL_MEMBER int all(int predicate) const { return __all_sync(lanes(), predicate); }
  __COCL_MEMBER unsigned ballot(int predicate) const { return self().__byRank(__ballot_sync(lanes(), predicate)); }

  template <class T>
  __COCL_MEMBER unsigned match_any(T value) const {
    return self().__byRank(__match_any_sync(lanes(), value));
  }

  template <class T>
  __COCL_MEMBER unsigned match_all(T value, int& same) const {
    return self().__byRank(__match_all_sync(lanes(), value, &same));
  }

 private:
  __COCL_MEMBER const Group& self() const { return static_cast<const Group&>(*this); }
  __COCL_MEMBER unsigned lanes() const { return self().__lanes(); }
};

}  // namespace details

class coalesced_group : public details::LaneGroup<coalesced_group> {
 public:
  __COCL_MEMBER explicit coalesced_group(unsigned lanes, unsigned metaRank = 0, unsigned metaSize = 1)
      : LaneGroup(lanes, __popc(lanes), details::rankAmong(lanes)),
        lanes_(lanes),
        metaRank_(metaRank),
        metaSize_(metaSize) {}

  __COCL_MEMBER unsigned size() const { return __popc(lanes_); }
  __COCL_MEMBER unsigned num_threads() const { return size(); }
  __COCL_MEMBER unsigned thread_rank() const { return details::rankAmong(lanes_); }
  __COCL_MEMBER unsigned meta_group_rank() const { return metaRank_; }
  __COCL_MEMBER unsigned meta_group_size() const { return metaSize_; }

  template <class T>
  __COCL_MEMBER T shfl(T value, unsigned rank) const {
    const unsigned lane = lanes_ == ~0U ? rank : __fns(lanes_, 0, static_cast<int>(rank % size()) + 1);
    return __cocl::shuffle<__cocl_shfl_idx>(lanes_, value, lane, 32, 31);
  }
  template <class T>
  __COCL_MEMBER T shfl_up(T value, unsigned distance) const {
    return shfl(value, distance <= thread_rank() ? thread_rank() - distance : thread_rank());
  }
  template <class T>
  __COCL_MEMBER T shfl_down(T value, unsigned distance) const {
    return shfl(value, distance < size() - thread_rank() ? thread_rank() + distance : thread_rank());
  }

  __COCL_MEMBER unsigned __lanes() const { return lanes_; }
  __COCL_MEMBER unsigned __byRank(unsigned lanes) const {
    if (lanes_ == ~0U) return lanes;
    unsigned ranks = 0;
    for (lanes &= lanes_; lanes != 0; lanes &= lanes - 1) ranks |= 1U << __popc(lanes_ & ~lanes & (lanes - 1));
    return ranks;
  }

 private:
  unsigned lanes_;
  unsigned metaRank_;
  unsigned metaSize_;
};

__COCL_MEMBER coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

namespace details {

// The run of `size` ranks among `lanes` that the caller is in.
__COCL_MEMBER unsigned tileAmong(unsigned lanes, unsigned size) {
  const unsigned first = __fns(lanes, 0, static_cast<int>(rankAmong(lanes) / size * size) + 1);
  const unsigned beyond = __fns(lanes, first, static_cast<int>(size) + 1);
  return lanes & ~0U << first & (beyond < 32 ? (1U << beyond) - 1 : ~0U);
}

}  // namespace details

// The size is a power of two, and at most 32.
__COCL_MEMBER thread_group tiled_partition(const thread_group& parent, unsigned size) {
  if (size == 0 || size > 32 || (size & (size - 1)) != 0) __trap();
  return coalesced_group(details::tileAmong(parent.__lanes(), size));
}

__COCL_MEMBER coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  const unsigned lanes = tiled_partition(static_cast<const thread_group&>(parent), size).__lanes();
  return coalesced_group(lanes, parent.thread_rank() / size, (parent.size() + size - 1) / size);
}

// The groups are ranked by their first lanes.
template <class Group, class Label>
__COCL_MEMBER coalesced_group labeled_partition(const details::LaneGroup<Group>& parent, Label label) {
  using Key = typename std::conditional<sizeof(Label) <= 4, unsigned, unsigned long long>::type;
  Key key = 0;
  __builtin_memcpy(&key, &label, sizeof label);
  const unsigned lanes = __match_any_sync(parent.__lanes(), key);
  const unsigned leaders = __ballot_sync(parent.__lanes(), details::rankAmong(lanes) == 0);
  return coalesced_group(lanes, __popc(leaders & ~lanes & (lanes - 1)), __popc(leaders));
}

template <class Group>
__COCL_MEMBER coalesced_group binary_partition(const details::LaneGroup<Group>& parent, bool predicate) {
  const unsigned chosen = __ballot_sync(parent.__lanes(), predicate) & parent.__lanes();
  if (chosen == 0 || chosen == parent.__lanes()) return coalesced_group(parent.__lanes());
  return coalesced_group(predicate ? chosen : parent.__lanes() & ~chosen, predicate ? 1 : 0, 2);
}

}  // namespace cooperative_groups
