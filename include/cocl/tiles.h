// Cooperative groups whose size is known when compiling: runs of consecutive threads of a block.
#pragma once

#include "lane_groups.h"

namespace cooperative_groups {
namespace details {

template <unsigned kSize>
class WarpTile : public LaneGroup<WarpTile<kSize>> {
 public:
  __COCL_MEMBER WarpTile() : LaneGroup<WarpTile>(__lanes(), kSize, rankInBlock() % kSize) {}

#define __COCL_TILE_SHUFFLE(name, core, clamp)                             \
  template <class T>                                                       \
  __COCL_MEMBER T name(T value, unsigned operand) const {                  \
    return __cocl::shuffle<core>(__lanes(), value, operand, kSize, clamp); \
  }
  __COCL_TILE_SHUFFLE(shfl, __cocl_shfl_idx, 31)
  __COCL_TILE_SHUFFLE(shfl_up, __cocl_shfl_up, 0)
  __COCL_TILE_SHUFFLE(shfl_down, __cocl_shfl_down, 31)
  __COCL_TILE_SHUFFLE(shfl_xor, __cocl_shfl_bfly, 31)
#undef __COCL_TILE_SHUFFLE

  static __COCL_MEMBER unsigned __lanes() { return ~0U >> (32 - kSize) << firstLane(); }
  static __COCL_MEMBER unsigned __byRank(unsigned lanes) { return (lanes & __lanes()) >> firstLane(); }

  template <class Parent>
  static __COCL_MEMBER void __prepare(const Parent&) {}

 private:
  static __COCL_MEMBER unsigned firstLane() { return ownLane() & (32 - kSize); }
};

template <unsigned kSize>
class MultiWarpTile : public thread_group {
 public:
  __COCL_GROUP_SCOPE(block)
  static constexpr unsigned kWarps = kSize / 32;

  __COCL_MEMBER MultiWarpTile() : thread_group(Kind::kWarps, kSize, rankInBlock() % kSize, 0, arrivals()) {}

  static __COCL_MEMBER void sync() { syncWarps(arrivals(), kWarps); }

  template <class T>
  __COCL_MEMBER T shfl(T value, unsigned rank) const {
    const unsigned warp = rank % kSize / 32;
    return __combine(WarpTile<32>().shfl(value, rank), warp, warp + 1, [](T first, T) { return first; });
  }
  __COCL_MEMBER int any(int predicate) const {
    return __combine(__any_sync(~0U, predicate), 0, kWarps, [](int a, int b) { return a | b; });
  }
  __COCL_MEMBER int all(int predicate) const { return !any(!predicate); }

  // Takes a value from the last lane of each warp, and combines those of warps [first, end), or else of `first` alone.
  template <class T, class Operation>
  static __COCL_MEMBER T __combine(T value, unsigned first, unsigned end, Operation&& operation) {
    __shared__ __align__(alignof(T)) unsigned char storage[32 * sizeof(T)];
    T* values = reinterpret_cast<T*>(storage) + rankInBlock() / kSize * kWarps;
    if (ownLane() == 31) values[rankInBlock() % kSize / 32] = value;
    sync();
    value = values[first];
    for (unsigned warp = first + 1; warp < end; ++warp) value = operation(value, values[warp]);
    sync();
    return value;
  }

  // Shared memory starts undefined. An earlier tile in the same place may still be waiting on the counter.
  template <class Parent>
  static __COCL_MEMBER void __prepare(const Parent& parent) {
    if (parent.size() == kSize && !std::is_same<Parent, thread_block>::value) return;
    parent.sync();
    if (rankInBlock() % kSize == 0) *arrivals() = 0;
    parent.sync();
  }

 private:
  static __COCL_MEMBER unsigned* arrivals() {
    __shared__ unsigned counters[1024 / kSize];
    return &counters[rankInBlock() / kSize];
  }
};

template <unsigned kSize>
using TileBase = typename std::conditional<kSize <= 32, WarpTile<kSize>, MultiWarpTile<kSize>>::type;

}  // namespace details

template <unsigned kSize, class Parent = void>
class thread_block_tile;

template <unsigned kSize>
class thread_block_tile<kSize, void> : public details::TileBase<kSize> {
  static_assert(kSize > 0 && kSize <= 1024 && (kSize & (kSize - 1)) == 0, "a tile's size is a power of two up to 1024");

 public:
  __COCL_MEMBER thread_block_tile(unsigned metaRank, unsigned metaSize) : metaRank_(metaRank), metaSize_(metaSize) {}

  static __COCL_MEMBER constexpr unsigned size() { return kSize; }
  static __COCL_MEMBER constexpr unsigned num_threads() { return kSize; }
  static __COCL_MEMBER unsigned thread_rank() { return details::rankInBlock() % kSize; }
  __COCL_MEMBER unsigned meta_group_rank() const { return metaRank_; }
  __COCL_MEMBER unsigned meta_group_size() const { return metaSize_; }

 private:
  unsigned metaRank_;
  unsigned metaSize_;
};

template <unsigned kSize, class Parent>
class thread_block_tile : public thread_block_tile<kSize, void> {
 public:
  __COCL_MEMBER thread_block_tile() : thread_block_tile<kSize, void>(meta_group_rank(), meta_group_size()) {}

  static __COCL_MEMBER unsigned meta_group_rank() { return Parent::thread_rank() / kSize; }
  static __COCL_MEMBER unsigned meta_group_size() { return (Parent::size() + kSize - 1) / kSize; }
};

template <unsigned kSize, class Parent>
__COCL_MEMBER thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  details::TileBase<kSize>::__prepare(parent);
  return {};
}

// Programs may spell out the tile's size, as in binary_partition<32>(tile, predicate).
template <unsigned kSize, class Parent>
__COCL_MEMBER coalesced_group binary_partition(const thread_block_tile<kSize, Parent>& tile, bool predicate) {
  return binary_partition(static_cast<const details::LaneGroup<details::WarpTile<kSize>>&>(tile), predicate);
}
template <unsigned kSize, class Parent, class Label>
__COCL_MEMBER coalesced_group labeled_partition(const thread_block_tile<kSize, Parent>& tile, Label label) {
  return labeled_partition(static_cast<const details::LaneGroup<details::WarpTile<kSize>>&>(tile), label);
}

__COCL_MEMBER thread_block_tile<1> this_thread() { return {thread_block::thread_rank(), thread_block::size()}; }

}  // namespace cooperative_groups
